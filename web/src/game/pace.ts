/** A computer moves faster than an eye can follow, so its moves are shown one at a time. */

import type { State } from "../protocol";
import { isComputer } from "../ui/UserName";
import { sceneAt, type Log } from "./log";

const STEP_MS = 500;
/** Further behind than six moves, the steps get shorter. */
const CATCH_UP_MS = 3000;
const MOST_HELD = 40;
/** With this much on a clock, a few seconds are no loss. */
const AMPLE_MS = 3_600_000;

/** The ply up to which nothing may be held back from whoever is in `seat` and sees ply `shown`. */
export function dueNow(state: State, log: Log, seat: number | null, shown = -1): number {
  // Moves that are made beside one's own must not keep one waiting.
  if (state.turn === seat && (state.turnSince ?? Infinity) <= shown) return state.ply;
  const isCharged =
    seat !== null &&
    state.turn === seat &&
    state.firstMove === null &&
    (state.clock?.[seat] ?? Infinity) < AMPLE_MS;
  const isCutShort = state.result !== null && state.result.reason !== "rules";
  if (isCharged || isCutShort || !log.start || log.moves.length < state.ply) return state.ply;
  const moves = log.moves.slice(0, state.ply);
  const lastByHand = moves.findLastIndex((move) => !isComputer(state.players[move.seat]!));
  return Math.max(lastByHand + 1, state.ply - MOST_HELD);
}

/** How long a position stays on the board while `held` moves wait behind it. */
export function stepMs(held: number): number {
  return Math.min(STEP_MS, CATCH_UP_MS / held);
}

/** The game as it stood after `ply` moves, with the next one still to come. */
export function heldAt(state: State, log: Log, ply: number): State {
  const next = ply < state.ply ? log.moves[ply] : undefined;
  if (!next) return state;
  const toCome = { ply, status: "running", turn: next.seat, result: null } as const;
  return {
    ...state,
    ...sceneAt(log, ply),
    ...toCome,
    movers: [next.seat],
    legal: [],
    firstMove: null,
  };
}
