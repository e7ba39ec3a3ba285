import { Board } from "../board/Board";
import { useCatalog } from "../link/queries";
import { lookOf } from ".";
import { imageAddress } from "./images";

/** A game's small picture, for cards and rows. */
export function Emblem({ kind }: { kind: string }) {
  const thumbnail = useCatalog()?.games.find((game) => game.kind === kind)?.thumbnail;
  const look = lookOf(kind);
  return (
    <span className="emblem-box">
      {thumbnail ? (
        <img src={imageAddress(thumbnail)} alt="" />
      ) : (
        <Board look={look} picture={look.sample} />
      )}
    </span>
  );
}
