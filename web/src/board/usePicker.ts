import { useMemo, useState } from "react";
import { REPEAT_MS, spendClick } from "../ui/doubleClick";
import { routeFinder, type Look, type Picture } from "./look";
import { offerAfter, pickedAfterClick, pickedAfterDrop, type Offer } from "./picking";

export interface Picker extends Offer {
  /** Whether it is the viewer's turn. */
  active: boolean;
  /** What was chosen off the board, such as a pack of units. */
  choice: number | null;
  /** The move that the pointer is about to play, or that waits to be confirmed. */
  intended: string | undefined;
  /** Whether `intended` waits to be confirmed. */
  asks: boolean;
  /** Why the last thing tried is not allowed, in the words of the rules. */
  objection: string | null;
  canClick(name: string): boolean;
  click(name: string): void;
  /** Whether some legal move starts on this cell. */
  starts(name: string): boolean;
  /** Takes the selected piece to a cell, and tells whether it may go there. */
  reach(name: string): boolean;
  choose(choice: number | null): void;
  select(names: string[]): void;
  /** Tells which cell, or which choice off the board, the pointer is on. */
  point(at: string | number | null): void;
  play(move: string): void;
  /** Finds the objection to a move that is not on offer. */
  query(move: string): void;
  clear(): void;
}

export interface Referee {
  play(move: string): void;
  /** Why a move that is not legal is not, or null if that could not be learned. */
  objection(move: string): Promise<string | null>;
}

interface Position {
  picture: Picture;
  /** Empty unless it is the viewer's turn. */
  legal: string[];
  turn: number | null;
  /** While a move is on its way, the controls keep their places and do nothing. */
  isSending: boolean;
}

export function usePicker(look: Look, position: Position, referee: Referee): Picker {
  const { picture, legal, turn, isSending } = position;
  const { layout } = picture;
  const routes = useMemo(() => {
    const routeOf = routeFinder(look, layout);
    return legal.map((move) => ({ move, cells: routeOf(move) }));
  }, [look, layout, legal]);
  const [picked, setPicked] = useState<string[]>([]);
  const [choice, setChoice] = useState<number | null>(null);
  const [pointed, point] = useState<string | number | null>(null);
  const [objection, setObjection] = useState<{ about: string[]; text: string | null }>();
  const [pickedIn, setPickedIn] = useState(turn);
  if (pickedIn !== turn) {
    setPickedIn(turn);
    setPicked([]);
  }
  const offer = offerAfter(routes, picked);
  const clicked = (name: string) => pickedAfterClick(routes, offer.picked, name);
  const active = legal.length > 0;
  const isReady = active && !isSending;
  const confirms = !!look.confirmsTouch?.(layout) && matchMedia("(hover: none)").matches;

  function play(move: string) {
    if (!isReady) return;
    const kept = look.staysPicked?.(move) ?? [];
    // A move that keeps its selection keeps its button too, which is there to be pressed again.
    spendClick(kept.length > 0 ? REPEAT_MS : Infinity);
    setPicked(kept);
    setChoice(null);
    referee.play(move);
  }

  function query(move: string) {
    if (!isReady) return;
    void referee.objection(move).then((text) => setObjection({ about: picked, text }));
  }

  /** The move that a click on this cell, or on this choice, would play at once. */
  function moveAt(at: string | number | null) {
    if (at === null || confirms) return undefined;
    if (typeof at === "number") return look.decide(offer, at);
    const cells = clicked(at);
    return cells.at(-1) === at ? look.decide(offerAfter(routes, cells), choice) : undefined;
  }

  const asked = confirms ? look.decide(offer, choice) : undefined;
  return {
    ...offer,
    active,
    choice,
    intended: isReady ? (asked ?? moveAt(pointed)) : undefined,
    asks: isReady && asked !== undefined,
    objection: objection?.about === picked ? objection.text : null,
    point,
    play,
    query,
    select(names) {
      spendClick();
      setPicked(names);
    },
    canClick: (name) => isReady && (offer.picked.includes(name) || clicked(name).length > 0),
    click(name) {
      spendClick();
      if (!isReady) return;
      const [move, next] = [moveAt(name), clicked(name)];
      const isRefused = next.length === 0 && !offer.picked.includes(name);
      const meant = isRefused && look.meant?.(offer.picked, name, picture, turn!);
      if (move) play(move);
      else if (meant) query(meant);
      else setPicked(next);
    },
    starts: (name) => isReady && routes.some(({ cells }) => cells[0] === name),
    reach(name) {
      const next = isReady && pickedAfterDrop(routes, offer.picked, name);
      if (!next) return false;
      const move = look.decide(offerAfter(routes, next), choice);
      if (move) play(move);
      else setPicked(next);
      return true;
    },
    choose(chosen) {
      spendClick();
      const move = moveAt(chosen);
      if (move) play(move);
      else setChoice(chosen);
    },
    clear() {
      setPicked([]);
      setChoice(null);
    },
  };
}
