/** Made-up games for tests. */
import type { Cells, Diff, State, Update } from "./protocol";

/** Whole numbers below a bound, the same for the same seed. */
export function dice(seed: number) {
  return (bound: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

export const START = {
  id: "game",
  seq: 0,
  ply: 0,
  turn: 0,
  status: "running",
  cells: {},
  scores: [0, 0],
  info: {},
  online: [true, true],
  lastMove: null,
} as unknown as State;

/** A game's events as the server stores them, and its state after each. */
export function serverGame(roll: (bound: number) => number, length: number) {
  const states = [START];
  const updates: Update[] = [];
  for (let seq = 1; seq <= length; seq++) {
    const before = states.at(-1)!;
    const { ply } = before;
    const type = roll(6);
    if (type === 0) {
      const line = { id: `line ${seq}`, seat: 0, text: "hi", at: "" };
      updates.push({ type: "chat", seq, ply, ...line } as Update);
      states.push({ ...before, seq });
    } else if (type === 1) {
      const online = [true, !before.online[1]];
      updates.push({ type: "status", seq, ply, online } as Update);
      states.push({ ...before, seq, online });
    } else {
      const [seat, move] = [before.turn!, `c${roll(9)}`];
      const cells: Cells = { ...before.cells, [move]: { owner: seat, seq } };
      if (roll(4) === 0) delete cells[move];
      const diff: Diff = { [move]: cells[move] ?? null };
      const common = { seq, ply: ply + 1, turn: roll(2), scores: [seq, ply], info: { seq } };
      updates.push({ type: "move", seat, move, diff, ...common } as unknown as Update);
      states.push({ ...before, ...common, cells, lastMove: { seat, move, diff } });
    }
  }
  return { states, updates };
}
