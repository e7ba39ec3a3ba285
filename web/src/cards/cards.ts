/** Hands and piles, as a game declares them in Python and fills them in its cells. */

import type { CardTableStyle, Cells } from "../protocol";

export const HIDDEN = "?";

export interface Cards extends CardTableStyle {
  /** The address of a card's image, if it has one. */
  faceOf(card: string, owner: number | null): string | undefined;
  nameOf(card: string): string;
  /** For the words of a move that are not cards. */
  labelOf(words: string): string;
}

/** What lies in a hand or a pile. */
export interface Held {
  cards: string[];
  owner: number | null;
  marked: string[];
  isSealed: boolean;
  takenBy: number | null;
}

const texts = (value: unknown) => (Array.isArray(value) ? value.map(String) : []);

export function heldIn(cells: Cells, name: string | undefined): Held {
  const cell = name !== undefined && Object.hasOwn(cells, name) ? cells[name] : undefined;
  return {
    cards: texts(cell?.cards),
    owner: cell?.owner ?? null,
    marked: texts(cell?.marked),
    isSealed: cell?.sealed === true,
    takenBy: typeof cell?.takenBy === "number" ? cell.takenBy : null,
  };
}

export type Side = "bottom" | "left" | "top" | "right";

/** Where a seat sits when `near` is at the bottom. Play goes clockwise. */
export function sideOf(seat: number, near: number, seats: number): Side {
  const place = (seat - near + seats) % seats;
  if (place === 0) return "bottom";
  if (seats === 2) return "top";
  return place === 1 ? "left" : place === seats - 1 ? "right" : "top";
}

/** Keys by which a card keeps its element as others come and go, even if a hand has two alike. */
export function keysOf(cards: string[]): string[] {
  return cards.map((card, at) => `${card} ${cards.slice(0, at).filter((c) => c === card).length}`);
}
