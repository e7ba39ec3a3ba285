import { memo, useMemo, type ReactNode } from "react";
import type { Cells, Layout } from "../protocol";
import { boxAround, outline, placed, spotsNamed } from "./geometry";
import { routeFinder, type Look, type Picture } from "./look";

interface Props {
  look: Look;
  picture: Picture;
  /** Without one, the board is decoration. */
  label?: string;
  /** The layer that takes clicks and keys. */
  children?: ReactNode;
}

/** Draws a position, for play, watching, replay and thumbnails alike. */
export function Board({ look, picture, label, children }: Props) {
  const { layout, cells, lastMove } = picture;
  const box = useMemo(() => boxAround(layout, look.margin), [layout, look]);
  const routeOf = useMemo(() => routeFinder(look, layout), [layout, look]);
  const last = lastMove ? routeOf(lastMove.move) : [];
  return (
    <svg
      className={`board look-${look.name}`}
      viewBox={`${box.x} ${box.y} ${box.width} ${box.height}`}
      role={children ? "group" : "img"}
      aria-label={label}
      aria-hidden={!label}
    >
      <g aria-hidden>
        <Ground look={look} layout={layout} />
        <Pieces look={look} layout={layout} cells={cells} changed={lastMove?.diff} last={last} />
        {spotsNamed(layout, last).map((spot, index) => (
          <polygon
            key={index}
            className="last-move"
            transform={placed(spot)}
            points={outline(layout.shape, 0.94)}
          />
        ))}
        {look.Overlay && <look.Overlay picture={picture} />}
      </g>
      {children}
    </svg>
  );
}

const Ground = memo(function Ground({ look, layout }: { look: Look; layout: Layout }) {
  return <look.Ground layout={layout} />;
});

interface PiecesProps {
  look: Look;
  layout: Layout;
  cells: Cells;
  changed?: object;
  last?: string[];
}

export function Pieces({ look, layout, cells, changed = {}, last = [] }: PiecesProps) {
  return layout.cells.map((spot) => {
    if (!Object.hasOwn(cells, spot.name)) return null;
    const cell = cells[spot.name]!;
    const state = [spot.name in changed && "changed", last.includes(spot.name) && "last"];
    return (
      // A new key starts the piece's animation afresh.
      <g key={spot.name + JSON.stringify(cell)} transform={placed(spot)} data-piece={spot.name}>
        <g className={["piece", seatClass(cell.owner), ...state].filter(Boolean).join(" ")}>
          <look.Piece cell={cell} spot={spot} layout={layout} />
        </g>
      </g>
    );
  });
}

export const SEAT_STYLES = 6;

export function seatClass(seat: number | null | undefined): string {
  return typeof seat === "number" ? `seat-${seat % SEAT_STYLES}` : "seat-none";
}
