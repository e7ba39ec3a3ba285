import { expect, test } from "vitest";
import { decidingTieBreaks } from "./tieBreaks";

const deciding = (...rows: [number, ...number[]][]) => [
  ...decidingTieBreaks(rows.map(([points, ...tieBreaks]) => ({ points, tieBreaks }))),
];

test("a tie-break decides only where all before it are level", () => {
  expect(deciding([2, 0, 1], [1, 1, 0])).toEqual([]);
  expect(deciding([2, 1, 1], [2, 0, 3])).toEqual([0]);
  expect(deciding([3, 0, 4], [2, 1, 3], [2, 1, 1])).toEqual([1]);
  expect(deciding([2, 1, 1], [2, 1, 1])).toEqual([]);
});
