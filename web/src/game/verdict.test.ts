import { expect, test } from "vitest";
import type { Result, User } from "../protocol";
import { cause, costOfResigning, headline } from "./verdict";

const players = ["Blue", "Amber"].map((username) => ({ username }) as User);

test.each<[Partial<Result>, string]>([
  [{}, "You left the game."],
  [{ detail: "operator" }, "The server's operator awarded the game."],
  [{ detail: "organiser" }, "The league's organiser awarded the game."],
  [{ detail: "organiser", winner: null }, "The league's organiser ended the game."],
  [{ detail: "removed" }, "You were removed from the league."],
  [{ detail: "removed", winner: 0 }, "Amber was removed from the league."],
  [{ detail: "withdrawn", winner: 0 }, "Amber left the league, or stayed away."],
  [{ detail: "reset", winner: null }, "The league was reset, or this game was replaced."],
  [{ detail: "computers", winner: null }, "Only computers were left in play."],
  [{ detail: "crash", winner: 0 }, "Amber crashed."],
  [{ detail: "illegal" }, "You chose an illegal move."],
  [{ winner: null }, "Nobody moved for too long."],
])("the ending %o is told to the first seat as: %s", (fields, text) => {
  expect(cause({ winner: 1, ranks: [], reason: "abandoned", ...fields }, players, 0)).toBe(text);
});

test("a tie for first place is no draw for those behind", () => {
  const result: Result = { winner: null, ranks: [1, 1, 3, 4], reason: "rules" };
  const told = [0, 2].map((seat) => headline(result, [...players, ...players], seat));
  expect(told).toEqual(["You share the win", "The win is shared"]);
});

test("the rules' own word for an ending is shown", () => {
  const mate = { winner: 1, ranks: [2, 1], reason: "rules", ending: "checkmate" } as const;
  expect(cause({ ...mate, ranks: [2, 1] }, players, 0)).toBe("Checkmate.");
  const four = [...players, ...players];
  expect(cause({ ...mate, ranks: [3, 1, 2, 4] }, four, 0)).toBe("Checkmate. You came third.");
});

test.each([
  [[0, 5], "You ran out of time, but Amber had too little left to win with."],
  [[5, 0], "Amber ran out of time, but you had too little left to win with."],
  [[0, 0], "Both players ran out of time."],
])("a draw on time with the clocks at %o says: %s", (clock, text) => {
  expect(cause({ winner: null, ranks: [1, 1], reason: "timeout" }, players, 0, clock)).toBe(text);
});

test.each([
  [{}, "You will lose the game. It counts for your rating."],
  [{ rated: false }, "You will lose the game. No rating changes."],
  [{ league: "id", allMoved: false }, "You will lose this league game. No rating changes."],
  [{ players: [...players, ...players] }, "You will be out of the game for good."],
])("resigning warns of what it costs, and of nothing else: %#", (fields, text) => {
  const state = { players, out: [], rated: true, allMoved: true, league: null };
  expect(costOfResigning({ ...state, ...fields })).toBe(text);
});
