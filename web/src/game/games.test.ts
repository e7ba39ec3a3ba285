import { expect, test } from "vitest";
import { NO_REPLICA, withState } from "../../client/replica";
import { dice, serverGame } from "../../client/sample-game";
import { games } from "./games";

test("a refusal is shown only until the game has been fetched", () => {
  const { opened, refused, heard } = games.actions;
  const [id, refusal] = ["game", { reason: "rate_limited", message: "Too much." }];
  const shown = [opened({ id }), refused({ id, refusal })].reduce(games.reducer, {});
  expect(shown[id]!.refusal).toEqual(refusal);
  const replica = withState(NO_REPLICA, serverGame(dice(1), 0).states[0]!, 0);
  expect(games.reducer(shown, heard({ id, replica }))[id]!.refusal).toBeNull();
});
