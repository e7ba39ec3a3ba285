/** The formats of a league, in words. */
import type { League, LeagueFormat, ListedLeague } from "../protocol";
import { counted, duration } from "../ui/wording";

export const FORMATS: Record<LeagueFormat, { title: string; purpose: string }> = {
  round_robin: {
    title: "Round robin",
    purpose: "Everyone plays everyone. The fairest, for a small group or for bots.",
  },
  swiss: {
    title: "Swiss",
    purpose: "A few rounds against those with the same score. For a class or a club evening.",
  },
  knockout: {
    title: "Knockout",
    purpose: "Whoever loses a match is out, until one is left. For a cup.",
  },
  arena: {
    title: "Arena",
    purpose: "Game after game until time is up. Players come and go. A long one is a ladder.",
  },
};

export const hasRounds = (format: LeagueFormat) => format === "swiss" || format === "knockout";

/** "Swiss, 5 rounds". */
export function formatText({ format, rounds, minutes }: ListedLeague): string {
  const length = {
    round_robin: `${counted(rounds, "game")} per pair`,
    swiss: counted(rounds, "round"),
    knockout: `${counted(rounds, "game")} per match`,
    arena: duration(Math.round((minutes ?? 0) * 60)),
  };
  return `${FORMATS[format].title}, ${length[format]}`;
}

/** The round in play. In a knockout, some matches may be ahead of it. */
export function currentRound({ round, bracket }: League): number {
  return Math.min(round, bracket.find((match) => !match.winner)?.round ?? round);
}

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];

export function roundTitle({ format, totalRounds }: ListedLeague, round: number): string {
  return (format === "knockout" && LAST_ROUNDS[totalRounds - round]) || `Round ${round}`;
}

/** How points are won, where that is not a point for a win and a half for a draw alone. */
export function scoringText({ format, seats, extraGames }: League): string | null {
  if (format === "knockout") {
    return (
      `A level match goes on for up to ${counted(extraGames, "more game")}, until one is won. ` +
      "If it is still level, the higher seed goes through."
    );
  }
  if (seats > 2)
    return "A game gives a point for each player behind you, and ½ for each who shares your place.";
  return format === "swiss" ? "A bye is a point, and a round sat out is none." : null;
}
