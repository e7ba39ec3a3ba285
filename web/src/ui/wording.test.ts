import { expect, test } from "vitest";
import { clockText, countdownText, pointsText, scoresText } from "./wording";

test.each([
  [-40, "0:00.0"],
  [9_990, "0:09.9"],
  [10_000, "0:10"],
  [303_000, "5:03"],
  [86_400_000, "24:00:00"],
  [259_199_000, "2 d 23 h"],
])("a clock with %i ms shows %s", (ms, text) => expect(clockText(ms)).toBe(text));

test.each([
  [4_900, "0:04"],
  [119_000, "1:59"],
  [86_399_000, "23 h 59 min"],
  [86_400_000, "1 day"],
  [259_199_000, "2 days 23 h"],
])("a wait of %i ms reads %s", (ms, text) => expect(countdownText(ms)).toBe(text));

test("a minus sign is never next to a dash", () => {
  expect([scoresText([13, 7]), scoresText([1, -1])]).toEqual(["13 – 7", "1 : −1"]);
});

test("half points are written as a fraction", () => {
  expect([0, 0.5, 3, 3.5].map(pointsText)).toEqual(["0", "½", "3", "3½"]);
});
