import { useMemo, useState } from "react";
import type { Layout } from "../protocol";
import { routeFinder, type Look } from "./look";
import { offerAfter, pickedAfterClick, type Offer } from "./picking";

export interface Picker extends Offer {
  /** Whether the viewer may move now. */
  active: boolean;
  /** What was chosen off the board, such as a pack of units. */
  choice: number | null;
  canClick(name: string): boolean;
  click(name: string): void;
  choose(choice: number | null): void;
  /** The move that a click on this cell would play. */
  moveAt(name: string): string | undefined;
  play(move: string): void;
  clear(): void;
}

interface Position {
  layout: Layout;
  /** Empty while the viewer may not move. */
  legal: string[];
  turn: number | null;
}

export function usePicker(look: Look, position: Position, onMove: (move: string) => void): Picker {
  const { layout, legal, turn } = position;
  const routes = useMemo(() => {
    const routeOf = routeFinder(look, layout);
    return legal.map((move) => ({ move, cells: routeOf(move) }));
  }, [look, layout, legal]);
  const [picked, setPicked] = useState<string[]>([]);
  const [choice, setChoice] = useState<number | null>(null);
  const [pickedIn, setPickedIn] = useState(turn);
  if (pickedIn !== turn) {
    setPickedIn(turn);
    setPicked([]);
  }
  const offer = offerAfter(routes, picked);
  const clicked = (name: string) => pickedAfterClick(routes, offer.picked, name);

  function play(move: string) {
    setPicked(look.staysPicked?.(move) ?? []);
    setChoice(null);
    onMove(move);
  }

  function moveAt(name: string) {
    const cells = clicked(name);
    return cells.at(-1) === name ? look.decide(offerAfter(routes, cells), choice) : undefined;
  }

  return {
    ...offer,
    active: legal.length > 0,
    choice,
    moveAt,
    play,
    canClick: (name) => offer.picked.includes(name) || clicked(name).length > 0,
    click(name) {
      const move = moveAt(name);
      if (move) play(move);
      else if (legal.length > 0) setPicked(clicked(name));
    },
    choose(chosen) {
      const move = look.decide(offer, chosen);
      if (move) play(move);
      else setChoice(chosen);
    },
    clear() {
      setPicked([]);
      setChoice(null);
    },
  };
}
