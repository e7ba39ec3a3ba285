import { describe, expect, test } from "vitest";
import { dice, serverGame, START } from "../../client/sample-game";
import type { Update } from "../protocol";
import { EMPTY_LOG, sceneAt, standing, withEvent, withPage } from "./log";

describe("a log", () => {
  const firstPage = { start: START, moves: [], chat: [], next: null };

  test("shows the board as it stood after any move", () => {
    const { states, updates } = serverGame(dice(9), 60);
    const log = updates.reduce(withEvent, withPage(EMPTY_LOG, firstPage));
    for (const { ply, cells, scores, info, lastMove } of states) {
      expect(sceneAt(log, ply)).toMatchObject({ scores, info, lastMove });
      expect(sceneAt(log, ply)!.cells).toEqual(cells);
    }
  });

  test("leaves out what was taken back, and numbers the moves that stand", () => {
    const row = (ply: number, move: string, takenBack?: number) => {
      const diff = takenBack ? {} : { [move]: { owner: 0 } };
      return { ply, seat: 0, move, takenBack, diff, info: {}, scores: [0, 0] };
    };
    const moves = [row(1, "a"), row(2, "b"), row(3, "c"), row(4, "takeback", 2), row(5, "d")];
    expect(standing(moves).map(({ ply, move }) => ply + move)).toEqual(["1a", "2d"]);
    const log = { ...EMPTY_LOG, start: { ...START, cells: {} }, moves };
    expect(sceneAt(log, 4)).toMatchObject({ lastMove: { move: "a" } });
    expect(Object.keys(sceneAt(log, 5)!.cells)).toEqual(["a", "d"]);
  });

  test("keeps no move that follows a missing one, and none twice", () => {
    const moves = serverGame(dice(10), 30).updates.filter((update) => update.type === "move");
    const log = [0, 1, 1, 3, 0].reduce((sofar, at) => withEvent(sofar, moves[at]!), EMPTY_LOG);
    expect(log.moves.map((move) => move.ply)).toEqual([1, 2]);
  });

  test("learns a hidden move by an Update or by history, and never forgets it", () => {
    const { updates } = serverGame(dice(10), 30);
    const [first, second] = updates.filter((update) => update.type === "move");
    const sealed = withEvent(EMPTY_LOG, { ...first!, move: "?" });
    const revealed = [{ ply: 1, move: "qs", name: "Q♠" }];
    const paged = (move: object) => ({ ...firstPage, moves: [{ ...first!, at: "", ...move }] });
    const told = withEvent(sealed, { ...second!, revealed });
    expect(told.moves[0]).toMatchObject(revealed[0]!);
    expect(withPage(sealed, paged(revealed[0]!)).moves[0]).toMatchObject(revealed[0]!);
    expect(withPage(told, paged({ move: "?" })).moves[0]).toMatchObject(revealed[0]!);
  });

  test("holds a chat line once, whether it came live, by history or both", () => {
    const first = { id: "a", seat: 0, text: "good luck", at: "2030-01-01T10:00:00+00:00" };
    const second = { id: "a", seat: 1, text: "you too", at: "2030-01-01T10:00:05+00:00" };
    const live = withEvent(EMPTY_LOG, { type: "chat", seq: 2, ply: 0, ...second } as Update);
    expect(withPage(live, { ...firstPage, chat: [first, second] }).chat).toEqual([first, second]);
  });
});
