import { expect, test } from "vitest";
import { sample } from "../looks/sample";
import { turned } from "./geometry";
import { carried, motionBetween } from "./motion";

const KEY = {
  K: { owner: 0, piece: "king" },
  R: { owner: 0, piece: "rook" },
  P: { owner: 0, piece: "pawn" },
  p: { owner: 1, piece: "pawn" },
};

function motion(before: string, after: string, route: number[]) {
  const [from, to] = [sample("square", [before], KEY), sample("square", [after], KEY)];
  const names = route.map((x) => `${x},0`);
  const { paths, taken } = motionBetween(from.layout, from.cells, to.cells, names);
  const columns = (cells: string[]) => cells.map((name) => parseInt(name));
  return { paths: [...paths.values()].map(columns), taken: columns(Object.keys(taken)) };
}

test.each([
  ["castling", "R.K..R", "R..RK.", [2, 4], "2-4 5-3", []],
  ["a capture", "R..p", "...R", [0, 3], "0-3", [3]],
  ["a promotion", "P.", ".R", [0, 1], "0-1", []],
  ["a double jump", "Pp.p.", "....P", [0, 2, 4], "0-2-4", [1, 3]],
  ["a capture taken back", "...R", "R..p", [1, 2], "3-0", []],
  ["a leap through the game", "PPPPP.....", ".....PPPPP", [0, 5], "", []],
])("%s moves the pieces that it should", (_, before, after, route, paths, taken) => {
  const found = motion(before, after, route);
  expect([found.paths.map((path) => path.join("-")).join(" "), found.taken]).toEqual([
    paths,
    taken,
  ]);
});

test("a carried piece leaves its cell and covers another, and an empty cell carries nothing", () => {
  const cells = { a: KEY.K, b: KEY.p };
  expect(carried(cells, "a", "b")).toEqual({ b: KEY.K });
  expect(carried(cells, "c", "b")).toBe(cells);
});

test("a turned board starts with the cell that was last, at the top left", () => {
  const { cells } = turned(sample("square", ["...", "..."]).layout);
  expect([cells[0], cells.at(-1)]).toEqual([
    { name: "2,1", x: 0, y: 0 },
    { name: "0,0", x: 2, y: 1 },
  ]);
});
