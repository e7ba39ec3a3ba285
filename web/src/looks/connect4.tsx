import type { CSSProperties } from "react";
import { boxAround, CELL, placed, spotsNamed } from "../board/geometry";
import type { Look, Picture, PieceProps } from "../board/look";
import type { Layout } from "../protocol";
import { generic, WinningLine } from "./generic";
import { sample } from "./sample";
import { SeatShape } from "./shapes";

const RIM = 10;
const HOLE = 39;

const slotsOf = (layout: Layout) => layout.cells.filter((spot) => spot.role !== "column");

function Disc({ seat }: { seat: number | null }) {
  return (
    <>
      <circle className="body" r={42} />
      <SeatShape className="relief" seat={seat} radius={20} />
    </>
  );
}

function Piece({ cell, spot }: PieceProps) {
  return (
    <g className="falling" style={{ "--rows": spot.y } as CSSProperties}>
      <Disc seat={cell.owner ?? null} />
    </g>
  );
}

/** Drawn over the discs, so that they fall behind it. */
function Rack({ picture }: { picture: Picture }) {
  const slots = slotsOf(picture.layout);
  const { x, y, width, height } = boxAround({ ...picture.layout, cells: slots });
  const holes = slots.map(
    (slot) => `M${slot.x * CELL} ${slot.y * CELL - HOLE}a${HOLE} ${HOLE} 0 1 0 .01 0z`,
  );
  return (
    <>
      <path className="rack" d={`M${x} ${y}h${width}v${height}h${-width}z${holes.join("")}`} />
      <rect className="rim" {...{ x, y, width, height }} rx={RIM} strokeWidth={2 * RIM} />
      {spotsNamed(picture.layout, Object.keys(picture.lastMove?.diff ?? {})).map((spot) => (
        <circle key={spot.name} className="landed" transform={placed(spot)} r={7} />
      ))}
      <WinningLine picture={picture} />
    </>
  );
}

function Ground({ layout }: { layout: Layout }) {
  const heads = layout.cells.filter((spot) => spot.role === "column");
  return (
    <g className="coordinates">
      <rect className="back" {...boxAround({ ...layout, cells: slotsOf(layout) })} />
      {heads.map((spot) => (
        <text key={spot.name} transform={placed(spot)} y={16}>
          {spot.name}
        </text>
      ))}
    </g>
  );
}

export const connect4: Look = {
  ...generic,
  name: "connect4",
  sample: sample("square", ["....", "..x.", ".xo.", "xoox"]),
  seatNames: ["Red", "Yellow"],
  Mark: Disc,
  margin: RIM,
  Ground,
  Piece,
  Overlay: Rack,
  hitArea(spot, layout) {
    const foot = boxAround(layout).height - CELL / 2;
    return spot.role === "column" ? `-48,-48 48,-48 48,${foot} -48,${foot}` : null;
  },
  spokenTarget(column, { layout, cells }) {
    const discs = slotsOf(layout).filter(({ name }) => name.startsWith(column) && cells[name]);
    const colours = discs.map(({ name }) => connect4.seatNames[cells[name]!.owner!]).reverse();
    return `Column ${column}${discs.length ? `, from the bottom: ${colours.join(", ")}` : ""}`;
  },
  Controls: undefined,
  spoken: (move) => `dropped a disc in column ${move}`,
};
