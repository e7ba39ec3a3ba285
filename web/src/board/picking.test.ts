import { expect, test } from "vitest";
import {
  besidesCells,
  namesIn,
  offerAfter,
  onlyMove,
  pickedAfterClick,
  pickedAfterDrop,
} from "./picking";

const NAMES = new Set(["a1", "a10", "b2", "e2", "e4", "e", "1", "11", "1.1", "1.12", "a1-b1"]);
const routes = ["e2e4", "e2 b2 queen", "e2 b2 rook", "a1", "a1 b2", "pass"].map((move) => ({
  move,
  cells: namesIn(move, NAMES),
}));

test.each([
  ["e2e4", ["e2", "e4"]],
  ["a10", ["a10"]],
  ["a1-b1", ["a1-b1"]],
  ["move 1.1 1.12 3", ["1.1", "1.12"]],
  ["11:5", ["11"]],
  ["111", []],
  ["resign", []],
])("the move %s names the cells %j", (move, cells) => {
  expect(namesIn(move, NAMES)).toEqual(cells);
});

test("the first cells of moves are offered, and a move with no cell is ready at once", () => {
  const offer = offerAfter(routes, []);
  expect(offer).toEqual({ picked: [], targets: new Set(["e2", "a1"]), ready: ["pass"] });
  expect(onlyMove(offer)).toBeUndefined();
});

test("a move is played by its last cell only when nothing else could be meant", () => {
  expect(onlyMove(offerAfter(routes, ["e2", "e4"]))).toBe("e2e4");
  expect(onlyMove(offerAfter(routes, ["e2", "b2"]))).toBeUndefined();
  expect(onlyMove(offerAfter(routes, ["a1"]))).toBeUndefined();
});

test.each([
  [["e2"], "e4", ["e2", "e4"]],
  [["e2", "b2"], "e4", ["e2", "e4"]],
  [["e2"], "a1", ["a1"]],
  [["e2"], "e2", []],
  [["e2", "b2"], "b2", ["e2"]],
  [["e2"], "a10", []],
])("with %j selected, a click on %s selects %j", (picked, name, after) => {
  expect(pickedAfterClick(routes, picked, name)).toEqual(after);
});

test("a selection that no legal move goes through is dropped", () => {
  expect(offerAfter(routes, ["a10"]).picked).toEqual([]);
});

test.each([
  ["e2e4q", "q"],
  ["e2-b2=queen", "queen"],
  ["e2-e4", ""],
  ["pass", "pass"],
])("besides its cells, the move %s holds %j", (move, rest) => {
  expect(besidesCells(move, namesIn(move, NAMES))).toBe(rest);
});

test.each([
  ["b", ["a", "b"]],
  ["c", ["a", "b", "c"]],
  ["z", null],
  ["a", null],
  ["q", null],
])("a piece that is dropped on %s has gone through %j", (name, cells) => {
  const jumps = ["abc", "abz", "ayz"].map((move) => ({ move, cells: [...move] }));
  expect(pickedAfterDrop(jumps, ["a"], name)).toEqual(cells);
});
