import type { Result, User } from "../protocol";

const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"];

/** Who won, as the player in `seat` or a spectator would say it. */
export function headline(result: Result, players: User[], seat: number | null): string {
  if (result.reason === "aborted") return "Game aborted";
  if (result.winner === null) return result.reason === "abandoned" ? "Game abandoned" : "Draw";
  return result.winner === seat ? "You won" : `${players[result.winner]?.username} won`;
}

export function cause(result: Result, players: User[], seat: number | null): string {
  if (result.reason === "aborted") return "It ended before everyone had moved.";
  if (result.reason === "agreement") return "The players agreed to it.";
  if (players.length > 2) {
    const place = seat === null ? undefined : ORDINALS[(result.ranks[seat] ?? 0) - 1];
    return place && result.winner !== seat ? `You came ${place}.` : "";
  }
  if (result.winner === null || result.reason === "rules") return "";
  const loser = 1 - result.winner;
  const deed = { resign: "resigned", timeout: "ran out of time", abandoned: "left the game" };
  return `${loser === seat ? "You" : players[loser]?.username} ${deed[result.reason]}.`;
}
