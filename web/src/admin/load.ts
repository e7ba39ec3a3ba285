import type { ServerHealth } from "../protocol";

type Reading = Pick<ServerHealth, "at" | "load">;

/** What happened between two readings. Null if a process restarted, and so began to count anew. */
export function paceBetween(before: Reading, now: Reading) {
  const seconds = (Date.parse(now.at) - Date.parse(before.at)) / 1000;
  if (!before.load || !now.load || seconds <= 0) return null;
  const moves = now.load.moves - before.load.moves;
  const spent = now.load.moveSeconds - before.load.moveSeconds;
  if (moves < 0 || spent < 0) return null;
  return { movesPerMinute: (60 * moves) / seconds, moveMs: moves ? (1000 * spent) / moves : null };
}
