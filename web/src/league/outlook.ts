/** What happens next in a league, and when: for everybody, and for one entrant. */
import type { League, Standing, User } from "../protocol";
import { countdownText, counted, listed, momentText } from "../ui/wording";
import { currentRound, hasRounds } from "./formats";

const left = (until: string, now: number) => Date.parse(until) - now;
const inText = (until: string, now: number) =>
  `in ${countdownText(left(until, now))} (${momentText(until, now)})`;

export function leagueOutlook(league: League, now: number): string {
  const { status, startsAt, endsAt, round, totalRounds, waitingFor } = league;
  if (status === "finished") return "The league is over.";
  if (league.paused) {
    return "The organiser has paused the league. No game starts until they resume it.";
  }
  if (status === "waiting") {
    if (!startsAt) return "It starts when the organiser says so.";
    if (left(startsAt, now) > 0) return `It starts ${inText(startsAt, now)}.`;
    return "It is about to start.";
  }
  if (endsAt) {
    if (left(endsAt, now) <= 0) return "Time is up. The games under way still count.";
    return `It ends ${inText(endsAt, now)}.`;
  }
  const games = counted(league.total - league.finished, "game");
  if (!hasRounds(league.format)) return `${games} to go. Two entrants play once both are ready.`;
  if (league.format === "knockout" && waitingFor !== "organiser") {
    const entrants = counted(league.standings.filter((row) => !row.eliminated).length, "entrant");
    if (currentRound(league) === totalRounds) return "The final is being played.";
    const when = league.autoRounds
      ? "Each match starts once both its players are through"
      : "Each round starts when the organiser says so";
    return `${entrants} are still in. ${when}.`;
  }
  if (waitingFor === "pairing") return `Round ${round + 1} is being paired.`;
  const next = `Round ${round + 1} starts ${league.autoRounds ? "right after" : "when the organiser says so"}.`;
  if (waitingFor === "organiser") return `Round ${round} of ${totalRounds} is over. ${next}`;
  const after = round < totalRounds ? next : "It is the last.";
  return `Round ${round} of ${totalRounds} has ${games} to go. ${after}`;
}

/** Whether an entrant who has not left has a game, or may get another. */
export function playsOn(league: League, mine: Standing, now: number): boolean {
  if (league.status === "finished" || mine.eliminated) return false;
  if (league.status === "waiting" || mine.game || mine.pending > 0) return true;
  if (league.endsAt) return league.paused || left(league.endsAt, now) > 0;
  return league.format === "knockout" || league.round < league.totalRounds;
}

/** For an entrant who has not left. */
export function ownOutlook(league: League, mine: Standing, now: number): string {
  const { format, round } = league;
  const rest = mine.resting ? ` You sit out round ${round + 1}.` : "";
  if (league.status === "waiting") {
    return mine.resting && format === "arena"
      ? "You have paused, and will not be paired until you return."
      : `You have joined.${rest || " Keep this site open, and you are taken to your first game."}`;
  }
  const names = listed(
    mine.opponents.flatMap(
      (id) => league.standings.find(({ user }) => user.id === id)?.user.username ?? [],
    ),
  );
  if (mine.game) return `You are playing ${names || "a game"}.${rest}`;
  const bye = league.status === "running" && byeText(league, mine);
  if (bye) return bye + rest;
  if (mine.eliminated) return "You are out of the knockout.";
  if (!playsOn(league, mine, now)) return "You have no games left in this league.";
  if (names) return `You play ${names} next, as soon as you are both ready.${rest}`;
  if (format === "arena" && mine.resting) {
    return "You have paused, and will not be paired until you return.";
  }
  if (format === "swiss")
    return rest.trim() || `You will be taken to your game of round ${round + 1}.`;
  if (format === "knockout") return "You will be taken to your next game.";
  return mine.ready ? "Waiting for your next opponent…" : "Say when you are ready to play on.";
}

function byeText({ format, round, totalRounds }: League, mine: Standing): string | null {
  const kind = mine.byes.find((bye) => bye.round === round)?.kind;
  if (format === "knockout") {
    const isWaiting = mine.byes.length > 0 && mine.played + mine.pending === 0;
    return isWaiting ? "You have a bye in round 1, and go straight through to the next." : null;
  }
  if (!kind) return null;
  const text = {
    bye: `You have a bye in round ${round}, which gives you a point.`,
    rest: `You are sitting out round ${round}.`,
    missed: `You have no game in round ${round}.`,
  }[kind];
  return round < totalRounds && !mine.resting ? `${text} You play in round ${round + 1}.` : text;
}

/** For someone who is not in the league. Null if they may join it. */
export function whyNotJoin(league: League, me: User): string | null {
  const former = league.standings.find(({ user }) => user.id === me.id);
  if (former?.removed) return "You were removed from this league.";
  if (!league.joinable) {
    if (former) return "You have withdrawn.";
    return league.entrants < league.maxEntrants ? "It takes no more entrants." : "It is full.";
  }
  if (league.closed && !former) return "To join, you need your personal link or code.";
  return league.rated && me.guest ? "It is rated, so you need an account to join." : null;
}
