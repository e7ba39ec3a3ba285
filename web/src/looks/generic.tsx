import { outline, placed, spotsNamed } from "../board/geometry";
import type { ControlsProps, Look, Picture, PieceProps } from "../board/look";
import { onlyMove } from "../board/picking";
import type { Cell } from "../protocol";
import { capitalised, spelledOut } from "../ui/wording";
import { MoveList } from "./MoveList";
import { sample } from "./sample";
import { Count, SeatShape, Tiles } from "./shapes";

const isPlain = (value: unknown) => typeof value === "number" || typeof value === "string";

/** A cell's own fields that can be written on it. */
function markings(cell: Cell): string {
  return Object.entries(cell)
    .filter(([field]) => field !== "owner")
    .flatMap(([field, value]) => (value === true ? field : isPlain(value) ? value : []))
    .join(" ");
}

function Piece({ cell }: PieceProps) {
  const text = markings(cell);
  return (
    <>
      <circle className="body" r={37} />
      {text ? <Count size={36}>{text}</Count> : null}
      <g transform={text ? "translate(0 -26) scale(.45)" : undefined}>
        <SeatShape className="emblem" seat={cell.owner ?? null} radius={13} />
      </g>
    </>
  );
}

/** Rings the cells of `info.line`. */
export function WinningLine({ picture: { layout, info } }: { picture: Picture }) {
  return spotsNamed(layout, info.line).map((spot) => (
    <circle key={spot.name} className="winning" transform={placed(spot)} r={41} />
  ));
}

function Controls({ picture, picker, seat }: ControlsProps) {
  if (picture.layout.cells.length === 0 && typeof picture.info.text === "string") {
    return seat !== null && <MoveList picker={picker} labelOf={(move) => move} />;
  }
  const facts = Object.entries(picture.info).filter(
    ([, value]) => isPlain(value) || (Array.isArray(value) && value.length && value.every(isPlain)),
  );
  return (
    <>
      {picker.ready.map((move) => (
        <button key={move} className="button primary" onClick={() => picker.play(move)}>
          {move}
        </button>
      ))}
      {facts.map(([name, value]) => (
        <span key={name} className="tag">
          {capitalised(spelledOut(name))}: {[value].flat().join(", ")}
        </span>
      ))}
    </>
  );
}

/** The look of a game that has no web code, and the defaults of those that do. */
export const generic: Look = {
  name: "generic",
  sample: sample("hex_pointy", [" .x", "oxo", " .."]),
  seatNames: ["Blue", "Amber", "Green", "Rose", "Violet", "Teal"],
  Mark: ({ seat }) => <SeatShape className="body" seat={seat} radius={36} />,
  showsScores: false,
  margin: 6,
  Ground: ({ layout }) => <Tiles layout={layout} named />,
  Piece,
  Overlay: WinningLine,
  hitArea: (_spot, layout) => outline(layout.shape, 0.97),
  decide: onlyMove,
  preview: (move, seat) => ({ [move]: { owner: seat } }),
  Controls,
  spoken: (move) => `played ${move}`,
  spokenCell: markings,
};
