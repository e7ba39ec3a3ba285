import { expect, test } from "vitest";
import { paceBetween } from "./load";

const reading = (second: number, moves: number, moveSeconds: number) => ({
  at: new Date(second * 1000).toISOString(),
  load: { connections: 0, games: 0, unavailable: 0, memoryBytes: null, moves, moveSeconds },
});

test("the pace is that of the moves between two readings", () => {
  const first = reading(0, 100, 9);
  expect(paceBetween(first, reading(5, 150, 9.5))).toEqual({ movesPerMinute: 600, moveMs: 10 });
  expect(paceBetween(first, reading(5, 100, 9))).toEqual({ movesPerMinute: 0, moveMs: null });
});

test("there is no pace across a restart, or without two readings", () => {
  const first = reading(0, 100, 9);
  expect(paceBetween(first, reading(5, 3, 0.1))).toBeNull();
  expect(paceBetween(first, first)).toBeNull();
  expect(paceBetween(first, { ...reading(5, 0, 0), load: null })).toBeNull();
});
