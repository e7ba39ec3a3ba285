import { expect, test } from "vitest";
import { sample } from "../looks/sample";
import { neighbour } from "./geometry";

const DIRECTIONS: [number, number][] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

test.each(["square", "hex_flat", "hex_pointy"] as const)(
  "arrow keys reach every cell of a %s board with holes",
  (shape) => {
    const spots = sample(shape, [" .. .", "..  .", ". ...", "... ."]).layout.cells;
    const reached = new Set(spots.slice(0, 1));
    for (const from of reached) {
      for (const direction of DIRECTIONS) reached.add(neighbour(spots, from, direction) ?? from);
    }
    expect(reached.size).toBe(spots.length);
  },
);

test("on hexagons, the opposite arrow leads back", () => {
  const spots = sample("hex_flat", [".....", ".....", ".....", "....."]).layout.cells;
  const from = spots.find((spot) => spot.name === "2,1")!;
  for (const [dx, dy] of DIRECTIONS) {
    expect(neighbour(spots, neighbour(spots, from, [dx, dy])!, [-dx, -dy])).toBe(from);
  }
});
