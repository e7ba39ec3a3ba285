import type { ComponentType } from "react";
import type { Cards } from "../cards/cards";
import type { Cell, Cells, Info, Layout, Move, Options, Spot } from "../protocol";
import { namesIn, type Offer } from "./picking";
import type { Picker } from "./usePicker";

/** Everything that a board draws. */
export interface Picture {
  layout: Layout;
  cells: Cells;
  info: Info;
  lastMove: Move | null;
}

export interface PieceProps {
  cell: Cell;
  spot: Spot;
  layout: Layout;
}

export interface LayerProps {
  picture: Picture;
  /** The cells of the last move. */
  last: string[];
  /** The cells that the viewer has chosen so far. */
  picked: string[];
}

export interface ControlsProps {
  picture: Picture;
  picker: Picker;
  /** The viewer's seat, unless they only watch. */
  seat: number | null;
}

/** How a kind of game is drawn and played. Shapes are centred on 0,0 in a cell 100 wide. */
export interface Look {
  /** The board's class is `look-<name>`. */
  name: string;
  /** A small position for the game's card. */
  sample: Picture;
  seatNames: string[];
  /** The seats that are shown the board turned round. */
  seatsAtTop?: number[];
  /** What stands for a seat beside its player's name. */
  Mark: ComponentType<{ seat: number }>;
  showsScores: boolean;

  /** Hands and piles, which are drawn in place of all that follows up to `Controls`. */
  cards?: Cards;

  /** Room around the cells. Negative where the outer cells are thin. */
  margin: number;
  Ground: ComponentType<{ layout: Layout }>;
  Underlay?: ComponentType<LayerProps>;
  Piece: ComponentType<PieceProps>;
  Overlay?: ComponentType<LayerProps>;
  /** Whether a move takes the piece on its first cell through the others. It can then be dragged. */
  slides?: boolean;
  /** The polygon that takes a cell's clicks, or null if it takes none. */
  hitArea(spot: Spot, layout: Layout): string | null;

  /** The cells to click for a move, where they are not simply those that it names. */
  route?(move: string): string[];
  /** The move to play now, with no further question. */
  decide(offer: Offer, choice: number | null): string | undefined;
  /** Where no pointer can hover, a decided move is previewed first, and `Controls` plays it. */
  confirmsTouch?(layout: Layout): boolean;
  /** What a click on a cell that cannot be chosen was meant as. The rules then say what is wrong. */
  meant?(picked: string[], name: string, picture: Picture, seat: number): string | undefined;
  /** The cells that stay selected after a move. */
  staysPicked?(move: string): string[];
  /** The cells that a move would change, drawn faintly on hover and while it is on its way. */
  preview(move: string, seat: number, picture: Picture): Cells;
  /** Under the board: the hand, the dice, the choice among moves. */
  Controls?: ComponentType<ControlsProps>;

  /** Under a player's name. */
  Detail?: ComponentType<{ info: Info; seat: number }>;
  /** After a seat's name. */
  seatFacts?(info: Info, seat: number): string[];
  /** How a seat's score adds up. */
  scoreParts?(info: Info, seat: number): string;
  /** Under whose turn it is. */
  progress?(info: Info, names: string[]): string | null;
  /** What the scores do not say by themselves. */
  scoreNote?(info: Info, names: string[]): string | null;
  /** A move in the list of moves, where its own text reads badly. */
  written?(move: string): string;
  /** Completes "Blue …" for screen readers. */
  spoken(move: string): string;
  /** A cell's content for screen readers, after its owner. */
  spokenCell(cell: Cell): string;
  /** What screen readers add about a cell, after its content. */
  spokenState?(name: string, picture: Picture): string | undefined;
  /** What screen readers call a cell that stands for others, such as a column. */
  spokenTarget?(name: string, picture: Picture): string;
  /** The options that have no effect, given the others. */
  idleOptions?(options: Options): string[];
}

export function routeFinder(look: Look, layout: Layout): (move: string) => string[] {
  if (look.route) return look.route;
  const names = new Set(layout.cells.map((spot) => spot.name));
  const most = typeof layout.clicks === "number" ? layout.clicks : undefined;
  return (move) => namesIn(move, names).slice(0, most);
}

export function seatName(look: Look, seat: number): string {
  return look.seatNames[seat] ?? `Player ${seat + 1}`;
}

export const SEAT_STYLES = 6;

export function seatClass(seat: number | null | undefined): string {
  return typeof seat === "number" ? `seat-${seat % SEAT_STYLES}` : "seat-none";
}

/** A game can hold back scores that mean little yet, with `info.counting`. */
export const isCounted = (info: Info) => info.counting !== false;
