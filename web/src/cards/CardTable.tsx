import type { CSSProperties, ReactNode } from "react";
import { seatName, type Look, type Picture } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import type { PileStyle } from "../protocol";
import { Fan } from "./Card";
import { heldIn, sideOf, type Cards, type Side } from "./cards";
import { Pile } from "./Pile";

interface Props {
  look: Look;
  cards: Cards;
  picture: Picture;
  /** Without one, the table is decoration. */
  label?: string;
  /** The seat at the bottom. */
  near?: number;
  /** By seat, for screen readers. */
  names?: string[];
  /** What is shown of each seat's player, if more than its mark. */
  plates?: ReactNode[];
  /** Takes the place of the near seat's hand. */
  children?: ReactNode;
}

/** Draws hands and piles, for play, watching and replay alike. */
export function CardTable({ look, cards, picture, label, near = 0, ...props }: Props) {
  const { cells } = picture;
  const count = cards.hands.length;
  const seats = cards.hands.map((_, place) => (near + place) % count);
  const names = props.names ?? cards.hands.map((_, seat) => seatName(look, seat));
  const side = (seat: number) => sideOf(seat, near, count);
  const pilesAt = (at: Side | null) =>
    cards.piles.filter(({ seat }) => (seat === null ? null : side(seat)) === at);

  const piles = (at: Side | null) =>
    pilesAt(at).length > 0 && (
      <div className={`piles ${at ?? "middle"}`}>
        {pilesAt(at).map((pile) => (
          <Pile
            key={pile.cell}
            {...{ cards, pile, names }}
            held={heldIn(cells, pile.cell)}
            sideOf={side}
          />
        ))}
      </div>
    );
  const plate = (seat: number) => props.plates?.[seat] ?? <SeatMark look={look} seat={seat} />;
  const fan = (seat: number, className: string) => (
    <Fan
      {...{ cards, className }}
      held={heldIn(cells, cards.hands[seat])}
      label={`Hand of ${names[seat]}`}
    />
  );

  const column = (["top", null, "bottom"] as const).map((at) => breadth(pilesAt(at)));
  const style = {
    "--cloth": cards.colour,
    "--across": breadth(pilesAt("left")) + Math.max(1, ...column) + breadth(pilesAt("right")),
    "--down": Math.max(2, column.filter(Boolean).length + (column[1] ? 0.25 : 0)),
  } as CSSProperties;
  return (
    <div
      className="board card-table"
      style={style}
      role="group"
      aria-label={label}
      aria-hidden={!label}
    >
      <div className="cloth">
        {(["left", "top", "right"] as const).map((at) => (
          <div key={at} className={`side ${at}`}>
            {seats
              .filter((seat) => side(seat) === at)
              .map((seat) => (
                <div key={seat} className="sitter">
                  {plate(seat)}
                  {fan(seat, "fan")}
                </div>
              ))}
          </div>
        ))}
        <div className="centre">
          <div>
            {piles("left")}
            <div className="column">
              {piles("top")}
              {piles(null)}
              {piles("bottom")}
            </div>
            {piles("right")}
          </div>
        </div>
        <div className="side bottom">
          {plate(near)}
          {props.children ?? fan(near, "held")}
        </div>
      </div>
    </div>
  );
}

/** In cards. */
const breadth = (piles: PileStyle[]) => piles.reduce((sum, pile) => sum + pile.spread, 0);
