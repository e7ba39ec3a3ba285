import { seatClass, type Look } from "./look";

/** A seat's piece, at the size of text. */
export function SeatMark({ look, seat }: { look: Look; seat: number }) {
  return (
    <svg className={`mark look-${look.name}`} viewBox="-50 -50 100 100" aria-hidden>
      <g className={seatClass(seat)}>
        <look.Mark seat={seat} />
      </g>
    </svg>
  );
}
