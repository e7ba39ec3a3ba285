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

  test("does not go back for a state that was overtaken", () => {
    const { states, updates } = serverGame(dice(8), 10);
    const replica = heard(withState(NO_REPLICA, START, 0), updates);
    expect(withState(replica, states[4]!, 0)).toBe(replica);
  });
});
