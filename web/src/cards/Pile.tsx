import { Lock } from "lucide-react";
import type { CSSProperties } from "react";
import type { PileStyle } from "../protocol";
import { Card, spokenCards } from "./Card";
import type { Cards, Held, Side } from "./cards";

interface Props {
  cards: Cards;
  pile: PileStyle;
  held: Held;
  names: string[];
  sideOf(seat: number): Side;
}

export function Pile({ cards, pile, held, names, sideOf }: Props) {
  const { name, seat, spread } = pile;
  const { takenBy, isSealed } = held;
  const covered = Math.max(0, held.cards.length - spread);
  const said = [
    `${name}${seat === null ? "" : `, ${names[seat]}`}: ${spokenCards(cards, held.cards)}`,
    isSealed && "sealed",
    takenBy !== null && `taken by ${names[takenBy]}`,
  ];
  return (
    <div
      className={takenBy !== null && takenBy === seat ? "pile winner" : "pile"}
      style={{ "--spread": spread } as CSSProperties}
      role="img"
      aria-label={said.filter(Boolean).join(", ")}
      data-pile={pile.cell}
      data-from={seat === null ? undefined : sideOf(seat)}
      data-to={takenBy === null ? undefined : sideOf(takenBy)}
    >
      {seat === null && <small>{name}</small>}
      {Array.from({ length: spread }, (_, slot) => {
        const card = held.cards[covered + slot];
        const isLast = covered + slot === held.cards.length - 1;
        return (
          <span key={slot} className="slot">
            {card !== undefined && (
              // A new key starts the card's animation afresh.
              <span key={`${card} ${covered}`} className="laid">
                <Card cards={cards} card={card} owner={held.owner} />
                {isLast && (isSealed || covered > 0) && (
                  <span className="badge">
                    {isSealed && <Lock />}
                    {covered > 0 && held.cards.length}
                  </span>
                )}
              </span>
            )}
          </span>
        );
      })}
    </div>
  );
}
