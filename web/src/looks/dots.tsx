import { CELL, placed, polygon } from "../board/geometry";
import type { Look, Picture, PieceProps } from "../board/look";
import type { Layout, Spot } from "../protocol";
import { generic } from "./generic";
import { sample } from "./sample";
import { Coordinates, SeatShape } from "./shapes";

/** Dots stand where both coordinates are even, boxes where both are odd, and lines between. */
const oddness = ({ x, y }: Spot) => (x % 2) + (y % 2);
const stroke = ({ y }: Spot) => (y % 2 ? `M0 ${-CELL}V${CELL}` : `M${-CELL} 0H${CELL}`);

function Ground({ layout }: { layout: Layout }) {
  return (
    <>
      {layout.cells
        .filter((spot) => oddness(spot) === 1)
        .map((spot) => (
          <path key={spot.name} className="guide" transform={placed(spot)} d={stroke(spot)} />
        ))}
      <Coordinates layout={layout} gap={-4} />
    </>
  );
}

function Piece({ cell, spot }: PieceProps) {
  if (oddness(spot) === 1) return <path className="line" d={stroke(spot)} />;
  return (
    <>
      <rect className="box" x={-80} y={-80} width={160} height={160} rx={14} />
      <SeatShape className="body" seat={cell.owner ?? null} radius={30} />
    </>
  );
}

function Dots({ picture }: { picture: Picture }) {
  return picture.layout.cells
    .filter((spot) => oddness(spot) === 0)
    .map((spot) => <circle key={spot.name} className="dot" transform={placed(spot)} r={17} />);
}

export const dots: Look = {
  ...generic,
  name: "dots",
  sample: sample("square", [".x.o.", "oxx..", ".o.x.", "..oox", "...o."]),
  showsScores: true,
  margin: 12,
  Ground,
  Piece,
  Overlay: Dots,
  hitArea: (spot) => (oddness(spot) === 1 ? polygon(4, CELL) : null),
  Controls: undefined,
  spoken: (move) => `drew ${move.replace("-", " to ")}`,
  spokenCell: () => "",
};
