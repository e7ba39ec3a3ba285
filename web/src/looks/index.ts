import { skipToken } from "@reduxjs/toolkit/query";
import type { Look } from "../board/look";
import { queries } from "../link/queries";
import type { Appearance, Options } from "../protocol";
import { connect4 } from "./connect4";
import { declared } from "./declared";
import { dots } from "./dots";
import { generic } from "./generic";
import { hexammon } from "./hexammon";
import { hexzones } from "./hexzones";
import { othello } from "./othello";
import { tictactoe } from "./tictactoe";

/** In the lobby's order. A look's name is its game's kind. */
const LOOKS = [hexzones, hexammon, othello, connect4, dots, tictactoe];

/** Draws nothing, so that a board does not change its looks as they arrive. */
const awaited: Look = {
  ...generic,
  seatNames: [],
  Mark: () => null,
  Ground: () => null,
  Piece: () => null,
  hitArea: () => null,
  Controls: undefined,
};

const made = new WeakMap<Appearance, Look>();

/** The look that a game has in web code, or the generic one. To draw a game, `useLook`. */
export function lookOf(kind: string): Look {
  return LOOKS.find((look) => look.name === kind) ?? generic;
}

/** A game's look: the one in web code, or else the one that its rules declare. */
export function useLook(kind: string, options: Options = {}): Look {
  const coded = lookOf(kind);
  const asked = coded === generic ? { kind, options } : skipToken;
  const { currentData: appearance, isFetching } = queries.useAppearanceQuery(asked);
  if (!appearance) return isFetching ? awaited : coded;
  return appearance.declared ? lookFrom(appearance) : coded;
}

function lookFrom(appearance: Appearance): Look {
  if (!made.has(appearance)) made.set(appearance, declared(appearance));
  return made.get(appearance)!;
}

/** The games with web code, then the rest in the server's order. */
export function inLobbyOrder<T extends { kind: string }>(games: T[]): T[] {
  const place = ({ kind }: T) => [...LOOKS, generic].indexOf(lookOf(kind));
  return games.toSorted((a, b) => place(a) - place(b));
}
