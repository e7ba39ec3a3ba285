import { expect, test } from "vitest";
import { sideOf } from "./cards";
import { chosenAfter, playsOf, playsOfJust } from "./choosing";

function clicking(legal: string[], hand: string[], clicks: number[]) {
  const plays = playsOf(legal, hand);
  const chosen = clicks.reduce<number[]>((sofar, at) => chosenAfter(plays, hand, sofar, at), []);
  const cards = chosen.map((at) => hand[at]!);
  return playsOfJust(plays, cards).map(({ move }) => move);
}

test("the cards of a move are chosen in any order, and one too many displaces the oldest", () => {
  const [legal, hand] = [["a b", "a c", "b c"], [..."abc"]];
  expect(clicking(legal, hand, [2])).toEqual([]);
  expect(clicking(legal, hand, [2, 0])).toEqual(["a c"]);
  expect(clicking(legal, hand, [2, 0, 1])).toEqual(["a b"]);
  expect(clicking(legal, hand, [2, 0, 0, 1])).toEqual(["b c"]);
});

test("a card that is in no move changes nothing", () => {
  expect(clicking(["a"], [..."ab"], [0, 1])).toEqual(["a"]);
});

test("two cards alike are two cards", () => {
  expect(clicking(["a", "a a"], [..."aa"], [1])).toEqual(["a"]);
  expect(clicking(["a", "a a"], [..."aa"], [1, 0])).toEqual(["a a"]);
});

test("a move's other words are left to a button", () => {
  const legal = ["fold", "discard a", "show a"];
  expect(clicking(legal, ["a"], [])).toEqual(["fold"]);
  expect(clicking(legal, ["a"], [0])).toEqual(["discard a", "show a"]);
});

test("the next seat is on the left, unless it is the only other", () => {
  const sides = (seats: number) => Array.from({ length: seats }, (_, s) => sideOf(s, 1, seats));
  expect(sides(2)).toEqual(["top", "bottom"]);
  expect(sides(4)).toEqual(["right", "bottom", "left", "top"]);
  expect(sides(5)).toEqual(["right", "bottom", "left", "top", "top"]);
});
