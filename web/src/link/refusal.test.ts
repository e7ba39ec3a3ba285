import { expect, test } from "vitest";
import { CallError } from "../../client/errors";
import { asRefusal } from "./refusal";

const shown = (name: string, sentence: string) => asRefusal(new CallError(name, sentence)).message;

test.each([
  [
    "Bad 'password': string should have at most 256 characters.",
    "The password should have at most 256 characters.",
  ],
  [
    "Bad 'name': it must be one line, without control characters.",
    "The name must be one line, without control characters.",
  ],
  [
    "Bad 'gamesPerPair': input should be less than or equal to 100.",
    "The games per pair should be less than or equal to 100.",
  ],
  [
    "Bad 'clock': perMove must be from 1 to 9 seconds.",
    "Check the clock: perMove must be from 1 to 9 seconds.",
  ],
  ["Option 'size' of othello: Input should be 4 or 6.", "The size should be 4 or 6."],
  ["There is no argument 'colour'.", "This page is out of date. Reload it and try again."],
  ["A name is 2 to 32 characters long.", "A name is 2 to 32 characters long."],
])("a player reads %j as %j", (sentence, plain) => expect(shown("invalid", sentence)).toBe(plain));

test("a player is not told of plies", () =>
  expect(shown("stale", "The game is at ply 11, not 10; fetch its state again.")).toBe(
    "The game had moved on. Look at the board, and try again.",
  ));
