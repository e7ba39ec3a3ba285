import { boxAround, CELL } from "../board/geometry";
import type { Look } from "../board/look";
import type { Layout } from "../protocol";
import { generic } from "./generic";
import { sample } from "./sample";
import { Coordinates } from "./shapes";

const FRAME = 34;

function Ground({ layout }: { layout: Layout }) {
  const felt = boxAround(layout);
  const size = Math.round(felt.width / CELL);
  const edges = Array.from({ length: size - 1 }, (_, index) => (index + 0.5) * CELL);
  const grid = edges.map((at) => `M${at} ${felt.y}v${felt.height}M${felt.x} ${at}h${felt.width}`);
  const stars = size >= 6 ? [1.5 * CELL, (size - 2.5) * CELL] : [];
  return (
    <>
      <rect className="frame" {...boxAround(layout, FRAME)} rx={16} />
      <rect className="felt" {...felt} rx={4} />
      <path className="grid" d={grid.join("")} />
      {stars.flatMap((x) =>
        stars.map((y) => <circle key={`${x} ${y}`} className="star" cx={x} cy={y} r={6} />),
      )}
      <Coordinates layout={layout} gap={FRAME / 2} />
    </>
  );
}

function Disc() {
  return (
    <>
      <circle className="shadow" r={41} cy={3} />
      <circle className="body" r={41} />
      <circle className="pip" r={8} />
    </>
  );
}

export const othello: Look = {
  ...generic,
  name: "othello",
  sample: sample("square", [".x..", ".xxo", "oox.", "..o."]),
  seatNames: ["Black", "White"],
  Mark: Disc,
  showsScores: true,
  margin: FRAME,
  Ground,
  Piece: Disc,
  Controls: undefined,
  progress: ({ passed }, names) =>
    typeof passed === "number" ? `${names[passed]} had no move and passed.` : null,
};
