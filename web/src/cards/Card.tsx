import type { CSSProperties } from "react";
import { seatClass } from "../board/look";
import { counted } from "../ui/wording";
import { HIDDEN, keysOf, type Cards, type Held } from "./cards";

/** It says nothing to a screen reader: whatever holds it does. */
export function Card(props: { cards: Cards; card: string; owner: number | null }) {
  const { cards, card, owner } = props;
  const face = cards.faceOf(card, owner);
  const kind = card === HIDDEN && !face ? "back" : seatClass(owner);
  return (
    <span className={`playing-card ${kind}`} aria-hidden>
      {face && <img src={face} alt="" draggable={false} />}
      {!face && card !== HIDDEN && (
        <>
          <i>{card}</i>
          <b>{card}</b>
        </>
      )}
    </span>
  );
}

export function spokenCards(cards: Cards, held: string[]): string {
  const faceUp = held.filter((card) => card !== HIDDEN).map(cards.nameOf);
  const faceDown = held.length - faceUp.length;
  if (faceDown > 0) faceUp.push(`${counted(faceDown, "card")} face down`);
  return faceUp.join(", ") || "no cards";
}

/** A hand that is only looked at. */
export function Fan(props: { cards: Cards; held: Held; label: string; className: string }) {
  const { cards, held } = props;
  const isOpen = held.cards.some((card) => card !== HIDDEN);
  return (
    <div
      className={isOpen ? `${props.className} open` : props.className}
      style={{ "--count": held.cards.length } as CSSProperties}
      role="img"
      aria-label={`${props.label}: ${spokenCards(cards, held.cards)}`}
    >
      {keysOf(held.cards).map((key, at) => (
        <span key={key}>
          <Card cards={cards} card={held.cards[at]!} owner={held.owner} />
        </span>
      ))}
    </div>
  );
}
