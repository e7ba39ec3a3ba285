import { expect, test } from "vitest";
import { clockText, pointsText } from "./wording";

test.each([
  [-40, "0:00.0"],
  [9_990, "0:09.9"],
  [10_000, "0:10"],
  [303_000, "5:03"],
  [86_400_000, "24:00:00"],
])("a clock with %i ms shows %s", (ms, text) => expect(clockText(ms)).toBe(text));

test("half points are written as a fraction", () => {
  expect([0, 0.5, 3, 3.5].map(pointsText)).toEqual(["0", "½", "3", "3½"]);
});
