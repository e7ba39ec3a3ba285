import { describe, expect, test } from "vitest";
import type { Cells, Diff, State, Update } from "../protocol";
import { EMPTY_LOG, sceneAt, withEvent, withPage } from "./log";
import { hasGap, NO_REPLICA, withState, withUpdate, type Replica } from "./replica";

/** Whole numbers below a bound, the same for the same seed. */
function dice(seed: number) {
  return (bound: number) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

const START = {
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
function serverGame(roll: (bound: number) => number, length: number) {
  const states = [START];
  const updates: Update[] = [];
  for (let seq = 1; seq <= length; seq++) {
    const before = states.at(-1)!;
    const { ply } = before;
    const type = roll(6);
    if (type === 0) {
      updates.push({ type: "chat", seq, ply, id: `line ${seq}`, seat: 0, text: "hi", at: "" });
      states.push({ ...before, seq });
    } else if (type === 1) {
      const online = [true, !before.online[1]];
      updates.push({ type: "status", seq, ply, online });
      states.push({ ...before, seq, online });
    } else {
      const [seat, move] = [before.turn!, `c${roll(9)}`];
      const cells: Cells = { ...before.cells, [move]: { owner: seat, seq } };
      if (roll(4) === 0) delete cells[move];
      const diff: Diff = { [move]: cells[move] ?? null };
      const common = { seq, ply: ply + 1, turn: roll(2), scores: [seq, ply], info: { seq } };
      updates.push({ type: "move", seat, move, diff, ...common });
      states.push({ ...before, ...common, cells, lastMove: { seat, move, diff } });
    }
  }
  return { states, updates };
}

const heard = (replica: Replica, updates: Update[]) =>
  updates.reduce((sofar, update) => withUpdate(sofar, update, 0), replica);

describe("a replica", () => {
  test("ends on the server's position when updates are repeated, dropped and reordered", () => {
    for (let seed = 1; seed <= 300; seed++) {
      const roll = dice(seed);
      const { states, updates } = serverGame(roll, 40);
      const inFlight: (Update | State)[] = [START];
      let replica = NO_REPLICA;
      let isFetching = true;

      function deliverAny(now: number) {
        const message = inFlight.splice(roll(inFlight.length), 1)[0]!;
        if ("type" in message) replica = withUpdate(replica, message, 0);
        else [replica, isFetching] = [withState(replica, message, 0), false];
        if (replica.state) expect(replica.state).toEqual(states[replica.state.seq]);
        if (hasGap(replica) && !isFetching) isFetching = inFlight.push(states[now]!) > 0;
      }

      for (const update of updates) {
        const copies = update === updates.at(-1) ? 1 : roll(3);
        inFlight.push(...Array<Update>(copies).fill(update));
        while (inFlight.length > 0 && roll(2)) deliverAny(update.seq);
      }
      while (inFlight.length > 0) deliverAny(updates.length);
      expect(replica.state, `seed ${seed}`).toEqual(states.at(-1));
    }
  });

  test("needs no fresh state when updates only change places", () => {
    const { states, updates } = serverGame(dice(7), 20);
    const replica = heard(withState(NO_REPLICA, START, 0), updates.toReversed());
    expect(hasGap(replica)).toBe(false);
    expect(replica.state).toEqual(states.at(-1));
  });

  test("does not go back for a state that was overtaken", () => {
    const { states, updates } = serverGame(dice(8), 10);
    const replica = heard(withState(NO_REPLICA, START, 0), updates);
    expect(withState(replica, states[4]!, 0)).toBe(replica);
  });
});

describe("a log", () => {
  const firstPage = { start: START, moves: [], chat: [], next: null };

  test("shows the board as it stood after any move", () => {
    const { states, updates } = serverGame(dice(9), 60);
    const log = updates.reduce(withEvent, withPage(EMPTY_LOG, firstPage));
    for (const { ply, cells, scores, info, lastMove } of states) {
      expect(sceneAt(log, ply)).toMatchObject({ scores, info, lastMove });
      expect(sceneAt(log, ply)!.cells).toEqual(cells);
    }
  });

  test("keeps no move that follows a missing one, and none twice", () => {
    const moves = serverGame(dice(10), 30).updates.filter((update) => update.type === "move");
    const log = [0, 1, 1, 3, 0].reduce((sofar, at) => withEvent(sofar, moves[at]!), EMPTY_LOG);
    expect(log.moves.map((move) => move.ply)).toEqual([1, 2]);
  });

  test("holds a chat line once, whether it came live, by history or both", () => {
    const first = { id: "a", seat: 0, text: "good luck", at: "2030-01-01T10:00:00+00:00" };
    const second = { id: "a", seat: 1, text: "you too", at: "2030-01-01T10:00:05+00:00" };
    const live = withEvent(EMPTY_LOG, { type: "chat", seq: 2, ply: 0, ...second });
    expect(withPage(live, { ...firstPage, chat: [first, second] }).chat).toEqual([first, second]);
  });
});
