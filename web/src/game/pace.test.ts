import { expect, test } from "vitest";
import type { State } from "../protocol";
import type { Log } from "./log";
import { dueNow, heldAt } from "./pace";

/** A game of a person, in seat 0, against the computer, in which these seats have moved. */
function game(seats: number[], fields: Partial<State> = {}): [State, Log] {
  const scene = { info: {}, scores: [] };
  const moves = seats.map((seat, index) => {
    return { ...scene, ply: index + 1, seat, move: "", diff: { [index]: { owner: seat } } };
  });
  const players = [{ id: "blue" }, { id: "computer-easy" }];
  const state = { players, ply: seats.length, turn: 0, clock: null, firstMove: null, result: null };
  return [{ ...state, ...fields } as State, { start: { ...scene, cells: {} }, moves, chat: [] }];
}

const TURNS = [1, 0, 1, 1, 1];
const ended = (reason: "rules" | "resign") => ({ result: { winner: 1, ranks: [], reason } });

test("only the computer's moves since the last by a person are held back", () => {
  expect(dueNow(...game(TURNS), 0)).toBe(2);
  expect(dueNow(...game([...TURNS, 0]), 0)).toBe(6);
});

test("nothing is held back from a player whose clock is running, unless it has hours left", () => {
  const clock = [300_000, 300_000];
  expect(dueNow(...game(TURNS, { clock }), 0)).toBe(5);
  expect(dueNow(...game(TURNS, { clock }), null)).toBe(2);
  expect(dueNow(...game(TURNS, { clock, turn: 1 }), 0)).toBe(2);
  expect(dueNow(...game(TURNS, { clock: [86_400_000, 0] }), 0)).toBe(2);
});

test("a winning move is shown before its result, but a resignation at once", () => {
  const [state, log] = game(TURNS, ended("rules"));
  const held = heldAt(state, log, dueNow(state, log, 0));
  expect(held).toMatchObject({ ply: 2, result: null, turn: 1, legal: [] });
  expect(Object.keys(held.cells)).toEqual(["0", "1"]);
  expect(dueNow(...game(TURNS, ended("resign")), 0)).toBe(5);
});

test("a player who moves in the same round as the computer does not wait for its move", () => {
  const round = game([0, 1, 1], { turnSince: 2 });
  expect([1, 2].map((shown) => dueNow(...round, 0, shown))).toEqual([1, 3]);
});

test("the board is never more than forty moves behind", () => {
  expect(dueNow(...game(Array(100).fill(1)), null)).toBe(60);
});
