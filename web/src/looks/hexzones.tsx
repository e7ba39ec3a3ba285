import { seatClass } from "../board/Board";
import { outline } from "../board/geometry";
import type { ControlsProps, Look, PieceProps } from "../board/look";
import type { Info } from "../protocol";
import { useKeys } from "../ui/useKeys";
import { counted } from "../ui/wording";
import { generic } from "./generic";
import { sample } from "./sample";
import { Count, SeatShape } from "./shapes";

type Hands = { hands: number[][]; units: number[] };

const PACKS = [1, 2, 3, 4, 5, 6];

function parsed(move: string) {
  const [tile = "", units] = move.split(":");
  return { tile, units: Number(units) };
}

function Piece({ cell, spot }: PieceProps) {
  return (
    <>
      <polygon className="body" points={outline("hex_flat", 0.88)} />
      <SeatShape className="token" seat={cell.owner} radius={19} />
      <Count size={24}>{cell.units}</Count>
      <text className="cell-name" y={31}>
        {spot.name}
      </text>
    </>
  );
}

function Hand({ picture, picker, seat }: ControlsProps) {
  const hand = seat === null ? [] : ((picture.info as Hands).hands[seat] ?? []);
  const take = (units: number) => picker.choose(picker.choice === units ? null : units);
  useKeys(Object.fromEntries(hand.map((units) => [units, () => take(units)])));
  if (seat === null) return null;
  const [tile] = picker.picked;
  return (
    <>
      <div className={`hand ${seatClass(seat)}`} role="group" aria-label="Your units">
        {PACKS.map((units) => (
          <button
            key={units}
            aria-label={counted(units, "unit")}
            aria-pressed={picker.choice === units}
            disabled={!hand.includes(units)}
            onClick={() => take(units)}
          >
            {units}
          </button>
        ))}
      </div>
      <p className="prompt">
        {picker.active &&
          (tile
            ? `How many units go on tile ${tile}?`
            : picker.choice
              ? `Place ${counted(picker.choice, "unit")} on a free tile.`
              : "Choose your units and a free tile.")}
      </p>
    </>
  );
}

function Detail({ info, seat }: { info: Info; seat: number }) {
  const { hands, units } = info as Hands;
  const hand = hands[seat] ?? [];
  const isWholeHand = hand.reduce((sum, pack) => sum + pack, 0) === units[seat];
  if (hand.length === 0) return null;
  if (!isWholeHand) return <span>{counted(units[seat] ?? 0, "unit")}</span>;
  return (
    <span className="packs" role="img" aria-label={`Holds ${hand.join(", ")}`}>
      {hand.map((pack) => (
        <b key={pack}>{pack}</b>
      ))}
    </span>
  );
}

export const hexzones: Look = {
  ...generic,
  name: "hexzones",
  tagline: "Place units, take tiles",
  sample: sample("hex_flat", [" b ", "ac.", ".de"], {
    a: { owner: 0, units: 2 },
    b: { owner: 1, units: 4 },
    c: { owner: 0, units: 5 },
    d: { owner: 1, units: 6 },
    e: { owner: 1, units: 1 },
  }),
  showsScores: true,
  margin: 4,
  Piece,
  route: (move) => [parsed(move).tile],
  decide: ({ ready }, choice) =>
    ready.length === 1 ? ready[0] : ready.find((move) => parsed(move).units === choice),
  preview(move, owner) {
    const { tile, units } = parsed(move);
    return { [tile]: { owner, units } };
  },
  Controls: Hand,
  Detail,
  progress: (info) => `Round ${info.round} of ${info.rounds}`,
  scoreNote: ({ bonus }, names) => (bonus ? `${names[0]} started with a bonus of ${bonus}.` : null),
  spoken: (move) => `placed ${counted(parsed(move).units, "unit")} on tile ${parsed(move).tile}`,
  spokenCell: (cell) => counted(cell.units as number, "unit"),
  idleOptions: ({ map }) => (map === "classic" ? ["tiles", "units", "rounds"] : []),
};
