/** A finished trick stays on the table long enough to be read, however fast the next is led. */

import { useEffect, useState } from "react";
import { sceneAt, type Log } from "../game/log";
import type { Cells, Move } from "../protocol";

export const TRICK_MS = 1300;

export function endsTrick(move: Move | undefined): boolean {
  return Object.values(move?.diff ?? {}).some((cell) => typeof cell?.takenBy === "number");
}

/**
 * The cells as they were when the latest trick ended, until it has had its time or `seat` has moved
 * on. Only the piles should show them: a player whose clock runs can play at once.
 */
export function useLingering(log: Log, ply: number, seat: number | null): Cells | null {
  const ended = log.moves.slice(0, ply).findLastIndex(endsTrick) + 1;
  const [seen, setSeen] = useState(ply);
  const isDue = ended > seen;
  useEffect(() => {
    if (!isDue) return;
    const timer = setTimeout(() => setSeen(ended), TRICK_MS);
    return () => clearTimeout(timer);
  }, [isDue, ended]);
  const hasMovedOn = log.moves.slice(ended, ply).some((move) => move.seat === seat);
  return isDue && !hasMovedOn ? (sceneAt(log, ended)?.cells ?? null) : null;
}
