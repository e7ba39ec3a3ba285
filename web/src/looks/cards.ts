/** The look of a game that declares a card table. */

import type { Look } from "../board/look";
import { HIDDEN, type Cards } from "../cards/cards";
import type { Appearance, CardTableStyle, Info } from "../protocol";
import { capitalised, listed } from "../ui/wording";
import { factsOf } from "./facts";

export function cardLook(
  appearance: Appearance,
  table: CardTableStyle,
  faceOf: Cards["faceOf"],
): Partial<Look> {
  const names = new Map(Object.entries(appearance.pieces).map(([key, { name }]) => [key, name]));
  const labels = new Map(
    Object.entries(appearance.choices).map(([key, { label }]) => [key, label]),
  );
  const nameOf = (card: string) => names.get(card) ?? card;
  const noted = ({ note }: Info) => (typeof note === "string" ? [note] : []);
  return {
    name: "cards",
    cards: {
      ...table,
      faceOf,
      nameOf,
      labelOf: (words) => labels.get(words) ?? capitalised(words),
    },
    Controls: undefined,
    progress: (info) => [...noted(info), ...factsOf(appearance, info, null)].join(" · "),
    scoreNote: (info) => noted(info).join(),
    spoken(move) {
      const words = move
        .split(" ")
        .map((word) => (word === HIDDEN ? "a hidden card" : nameOf(word)));
      return `played ${listed(words)}`;
    },
  };
}
