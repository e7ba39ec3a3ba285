import { useLayoutEffect, useRef, useState, type CSSProperties, type KeyboardEvent } from "react";
import type { Referee } from "../board/usePicker";
import type { Info } from "../protocol";
import { spendClick } from "../ui/doubleClick";
import { useKeys } from "../ui/useKeys";
import { Card, spokenCards } from "./Card";
import { keysOf, type Cards, type Held } from "./cards";
import { chosenAfter, playsOf, playsOfJust, playsWith, type Play } from "./choosing";

interface Props {
  cards: Cards;
  held: Held;
  info: Info;
  /** Empty unless it is the viewer's turn. */
  legal: string[];
  /** The move that is on its way. */
  pending: string | null;
  referee: Referee;
}

interface Choice {
  /** The hand and the moves that it was made among. */
  among: string;
  places: number[];
  objection?: string | null;
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);

/** The viewer's own cards, and the buttons that finish a move. */
export function Hand({ cards, held, info, legal, pending, referee }: Props) {
  const hand = held.cards;
  const plays = playsOf(legal, hand);
  const among = [...hand, ...legal].join();
  const [made, setChoice] = useState<Choice>();
  const { places, objection }: Choice = made?.among === among ? made : { among, places: [] };
  const choose = (places: number[]) => setChoice({ among, places });
  const cardsAt = (places: number[]) => places.map((at) => hand[at]!);
  const ready = playsOfJust(plays, cardsAt(places));
  const isMyTurn = legal.length > 0;
  const isTouch = matchMedia("(hover: none)").matches;
  const { row, stop, onFocus, onKeyDown, keepFocus } = useRovingFocus(hand.length);
  useKeys({ Escape: () => choose([]) });

  function play({ move }: Play) {
    if (pending !== null) return;
    spendClick();
    keepFocus();
    choose([]);
    referee.play(move);
  }

  function click(at: number) {
    if (!isMyTurn || pending !== null) return;
    const card = hand[at]!;
    const [only, ...others] = playsWith(plays, [card]);
    if (!only) {
      void referee.objection(card).then((objection) => setChoice({ among, places, objection }));
    } else if (only.move === card && others.length === 0 && (!isTouch || places.includes(at))) {
      play(only);
    } else choose(chosenAfter(plays, hand, places, at));
  }

  const hasButton = plays.some(({ cards, rest }) => !rest && (isTouch || cards.length > 1));
  const plain = ready.find(({ rest }) => !rest);
  const leaving = pending?.split(" ") ?? [];
  return (
    <>
      <div className="asking">
        <p role="status">{objection ?? (isMyTurn && text(info.prompt))}</p>
        {hasButton && (
          <button className="button" disabled={!plain} onClick={() => plain && play(plain)}>
            {text(info.confirm) ?? "Play"}
          </button>
        )}
        {ready
          .filter(({ rest }) => rest)
          .map((each) => (
            <button key={each.move} className="button" onClick={() => play(each)}>
              {cards.labelOf(each.rest)}
            </button>
          ))}
      </div>
      <div
        ref={row}
        className="held"
        style={{ "--count": hand.length } as CSSProperties}
        role="toolbar"
        aria-label="Your hand"
        onKeyDown={onKeyDown}
      >
        {keysOf(hand).map((key, at) => {
          const card = hand[at]!;
          const isPlayable = playsWith(plays, [card]).length > 0;
          const isNew = held.marked.includes(card);
          const marks = [isMyTurn && (isPlayable ? "playable" : "barred"), isNew && "new"];
          return (
            <button
              key={key}
              className={marks.filter(Boolean).join(" ")}
              tabIndex={at === stop ? 0 : -1}
              aria-label={spokenCards(cards, [card]) + (isNew ? ", new" : "")}
              aria-disabled={!isPlayable}
              aria-pressed={places.includes(at) || leaving.includes(card)}
              data-card={card}
              onFocus={() => onFocus(at)}
              onClick={() => click(at)}
            >
              <Card cards={cards} card={card} owner={held.owner} />
            </button>
          );
        })}
      </div>
    </>
  );
}

/** One tab stop for a row of buttons, which stays in the row when the focused one is played. */
function useRovingFocus(count: number) {
  const row = useRef<HTMLDivElement>(null);
  const [focused, onFocus] = useState(0);
  const stop = Math.min(focused, count - 1);
  const isOwed = useRef(false);
  const focus = (at: number) =>
    (row.current?.children[at] as HTMLElement | undefined)?.focus({ preventScroll: true });

  useLayoutEffect(() => {
    if (!isOwed.current || document.activeElement !== document.body) return;
    isOwed.current = false;
    focus(stop);
  });

  function onKeyDown(event: KeyboardEvent) {
    const to = { ArrowLeft: stop - 1, ArrowRight: stop + 1, Home: 0, End: count - 1 }[event.key];
    if (to === undefined || event.altKey) return;
    event.preventDefault();
    focus((to + count) % count);
  }

  function keepFocus() {
    isOwed.current = document.activeElement?.matches(":focus-visible") ?? false;
  }

  return { row, stop, onFocus, onKeyDown, keepFocus };
}
