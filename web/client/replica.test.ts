import { describe, expect, test } from "vitest";
import type { State, Update } from "./protocol";
import { hasGap, NO_REPLICA, withState, withUpdate, type Replica } from "./replica";
import { dice, serverGame, START } from "./sample-game";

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

  test("takes only its own viewer's updates, and what they reveal of the last move", () => {
    const bid = { type: "move", seq: 1, ply: 1, seat: 0, diff: {} };
    const start = withState(NO_REPLICA, { ...START, viewer: 1 }, 0);
    const waiting = heard(start, [{ ...bid, viewer: 0, move: "7" } as Update]);
    expect([waiting.state!.seq, hasGap(waiting)]).toEqual([0, true]);

    const sealed = heard(waiting, [{ ...bid, viewer: 1, move: "?" } as Update]);
    expect([sealed.state!.lastMove!.move, hasGap(sealed)]).toEqual(["?", false]);

    const revealed = [{ ply: 1, move: "7", name: "Seven" }];
    const over = heard(sealed, [{ type: "status", seq: 2, ply: 1, viewer: 1, revealed } as Update]);
    expect(over.state!.lastMove).toEqual({ seat: 0, move: "7", name: "Seven", diff: {} });
  });

  test("does not go back for a state that was overtaken", () => {
    const { states, updates } = serverGame(dice(8), 10);
    const replica = heard(withState(NO_REPLICA, START, 0), updates);
    expect(withState(replica, states[4]!, 0)).toBe(replica);
  });
});
