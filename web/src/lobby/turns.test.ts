import { expect, test } from "vitest";
import type { Room } from "../protocol";
import { nextAfter, turnAfter, turns, turnsHeard } from "./turns";

test("an older answer does not undo a newer update", () => {
  const newer = { game: { seq: 5, movers: [1], due: 9 } };
  const older = turnsHeard({ game: { seq: 4, movers: [0], due: 3 } });
  expect(turns.reducer(newer, older)).toEqual(newer);
});

test("the time is the user's own while they move, and otherwise the least of a mover", () => {
  const round = { seq: 1, movers: [0, 1], clock: [50, 20, 5], firstMove: null };
  expect([0, 2].map((seat) => turnAfter(round, seat, 1000).due)).toEqual([1050, 1020]);
  expect(turnAfter({ ...round, firstMove: 7 }, 0, 1000).due).toBe(1007);
  expect(turnAfter({ ...round, clock: null }, 0, 1000).due).toBeNull();
});

test("the next game goes round all that wait, and is never the one on screen", () => {
  const waiting = ["a", "b", "c"].map((id) => ({ id }) as Room);
  expect(["a", "b", "c", "done"].map((id) => nextAfter(id, waiting)?.id).join("")).toBe("bcaa");
  expect(nextAfter("a", waiting.slice(0, 1))).toBeUndefined();
});
