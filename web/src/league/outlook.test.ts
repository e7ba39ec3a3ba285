import { expect, test } from "vitest";
import type { League, Standing } from "../protocol";
import { leagueOutlook, ownOutlook, whyNotJoin } from "./outlook";

const NOW = Date.parse("2030-01-31T18:00:00Z");
const user = (id: string) => ({ id, username: id, guest: true });

function row(id: string, fields: Partial<Standing> = {}): Standing {
  const usual = { game: null, pending: 0, played: 0, ready: true, opponents: [], byes: [] };
  return { user: user(id), ...usual, ...fields } as Standing;
}

function swiss(fields: Partial<League> = {}): League {
  const course = { status: "running", round: 2, totalRounds: 5, waitingFor: "games", bracket: [] };
  const terms = {
    format: "swiss",
    autoRounds: true,
    joinable: true,
    entrants: 2,
    maxEntrants: 300,
  };
  const standings = [row("Amber"), row("Blue")];
  return { ...course, ...terms, standings, total: 8, finished: 5, ...fields } as League;
}
const arena = (endsAt: string) => swiss({ format: "arena", round: 0, totalRounds: 0, endsAt });

test.each([
  [swiss(), /^Round 2 of 5 has 3 games to go. Round 3 starts right after.$/],
  [swiss({ round: 5 }), /It is the last.$/],
  [swiss({ waitingFor: "pairing" }), /^Round 3 is being paired.$/],
  [swiss({ waitingFor: "organiser", autoRounds: false }), /is over. Round 3 starts when the org/],
  [swiss({ waitingFor: "organiser", paused: true }), /has paused the league/],
  [swiss({ status: "waiting", startsAt: "2030-01-31T18:04:30Z" }), /^It starts in 4:30 \(/],
  [arena("2030-02-02T23:00:00Z"), /^It ends in 2 days 5 h \(/],
  [arena("2030-01-31T17:59:00Z"), /^Time is up/],
])("a league says what comes next: %#", (league, text) => {
  expect(leagueOutlook(league, NOW)).toMatch(text);
});

test.each<[League, Partial<Standing>, RegExp]>([
  [swiss(), { pending: 1, opponents: ["Amber"] }, /^You play Amber next/],
  [swiss(), { byes: [{ round: 2, kind: "bye", points: 1 }] }, /bye in round 2.*play in round 3/],
  [swiss(), { byes: [{ round: 1, kind: "bye", points: 1 }] }, /taken to your game of round 3/],
  [swiss(), { resting: true }, /^You sit out round 3.$/],
  [swiss({ round: 5 }), {}, /no games left/],
  [swiss({ format: "knockout" }), { eliminated: true }, /You are out/],
  [arena("2030-01-31T19:00:00Z"), { resting: true }, /You have paused/],
  [arena("2030-01-31T17:59:00Z"), {}, /no games left/],
])("an entrant is told their own part: %#", (league, fields, text) => {
  expect(ownOutlook(league, row("Blue", fields), NOW)).toMatch(text);
});

test("whoever cannot join is told why", () => {
  const why = (fields: Partial<League>) => whyNotJoin(swiss(fields), user("Green"));
  expect(why({})).toBeNull();
  expect(why({ closed: true })).toMatch(/personal link/);
  expect(why({ rated: true })).toMatch(/account/);
  expect(why({ joinable: false, entrants: 300 })).toMatch(/full/);
  expect(why({ standings: [row("Green", { withdrawn: true, removed: true })] })).toMatch(/removed/);
});
