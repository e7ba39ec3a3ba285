import type { Look } from "../board/look";
import { connect4 } from "./connect4";
import { dots } from "./dots";
import { generic } from "./generic";
import { hexammon } from "./hexammon";
import { hexzones } from "./hexzones";
import { othello } from "./othello";
import { tictactoe } from "./tictactoe";

/** In the lobby's order. A look's name is its game's kind. */
const LOOKS = [hexzones, hexammon, othello, connect4, dots, tictactoe];

export function lookOf(kind: string): Look {
  return LOOKS.find((look) => look.name === kind) ?? generic;
}

export function inLobbyOrder<T extends { kind: string }>(games: T[]): T[] {
  const place = ({ kind }: T) => [...LOOKS, generic].indexOf(lookOf(kind));
  return games.toSorted((a, b) => place(a) - place(b));
}
