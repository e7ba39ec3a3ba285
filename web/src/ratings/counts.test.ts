import { expect, test } from "vitest";
import type { Result } from "../protocol";
import { counts } from "./counts";

const won: Result = { winner: 0, ranks: [1, 2], reason: "resign" };

test("a game counts unless it was cut short or an organiser decided it", () => {
  expect(counts({ allMoved: true, result: won })).toBe(true);
  expect(counts({ allMoved: false, result: won })).toBe(false);
  expect(counts({ allMoved: true, result: { ...won, detail: "organiser" } })).toBe(false);
  expect(counts({ allMoved: true, result: { ...won, reason: "aborted" } })).toBe(false);
});
