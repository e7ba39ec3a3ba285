/** How a game stands or ended, and what giving it up would mean, in words. */

import type { Result, State, User } from "../protocol";
import { capitalised, listed } from "../ui/wording";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** Who is to move, as someone who is not would say it. */
export function awaited({ movers, players }: Pick<State, "movers" | "players">): string {
  const names = movers.map((seat) => players[seat]!.username);
  return `${names.length > 2 ? `${names.length} players` : listed(names)} to move`;
}

/** Who won, as the player in `seat` or a spectator would say it. */
export function headline(result: Result, players: User[], seat: number | null): string {
  if (result.reason === "aborted") return "Game aborted";
  if (result.winner === null) {
    if (result.reason === "abandoned") return "Game abandoned";
    if (result.reason === "agreement" || result.ranks.every((rank) => rank === 1)) return "Draw";
    return seat !== null && result.ranks[seat] === 1 ? "You share the win" : "The win is shared";
  }
  return result.winner === seat ? "You won" : `${players[result.winner]?.username} won`;
}

/** `clock` tells whose time ran out, where the result does not. */
export function cause(
  result: Result,
  players: User[],
  seat: number | null,
  clock: State["clock"] = null,
): string {
  const { winner, reason, detail } = result;
  const ending = result.ending ? `${capitalised(result.ending)}.` : "";
  const loser = winner !== null && players.length === 2 ? 1 - winner : null;
  const who = loser === null ? "A player" : loser === seat ? "You" : players[loser]!.username;
  if (detail) {
    const deed = winner === null ? "ended" : "awarded";
    return {
      operator: `The server's operator ${deed} the game.`,
      organiser: `The league's organiser ${deed} the game.`,
      removed: `${who} ${loser !== null && loser === seat ? "were" : "was"} removed from the league.`,
      withdrawn: `${who} left the league, or stayed away.`,
      reset: "The league was reset, or this game was replaced.",
      computers: "Only computers were left in play.",
      crash: `${who} crashed.`,
      illegal: `${who} chose an illegal move.`,
    }[detail];
  }
  if (reason === "aborted") return "It was called off, and does not count.";
  if (reason === "agreement") return "The players agreed to it.";
  if (reason === "abandoned" && winner === null) return "Nobody moved for too long.";
  if (players.length > 2) {
    const place = seat === null ? undefined : ORDINALS[(result.ranks[seat] ?? 0) - 1];
    return `${ending} ${place && winner !== seat ? `You came ${place}.` : ""}`.trim();
  }
  if (winner === null && reason === "timeout") {
    const names = players.map((user, each) => (each === seat ? "you" : user.username));
    const [late, other] = clock?.[0] === 0 ? names : names.toReversed();
    if (!clock) return "Time ran out, and neither player could be given the win.";
    if (clock[0] === clock[1]) return "Both players ran out of time.";
    return `${late === "you" ? "You" : late} ran out of time, but ${other} had too little left to win with.`;
  }
  if (winner === null || reason === "rules") return ending;
  const deed = { resign: "resigned", timeout: "ran out of time", abandoned: "left the game" };
  return `${who} ${deed[reason]}.`;
}

export function costOfResigning(
  state: Pick<State, "players" | "out" | "rated" | "allMoved" | "league">,
): string {
  if (state.players.length - state.out.length > 2) return "You will be out of the game for good.";
  const loss = state.league ? "You will lose this league game." : "You will lose the game.";
  return `${loss} ${state.rated && state.allMoved ? "It counts for your rating." : "No rating changes."}`;
}
