import { Board } from "../board/Board";
import { lookOf } from ".";

/** A game's small picture, for cards and rows. */
export function Emblem({ kind }: { kind: string }) {
  const look = lookOf(kind);
  return (
    <span className="emblem-box">
      <Board look={look} picture={look.sample} />
    </span>
  );
}
