import { outline } from "../board/geometry";
import { seatClass, type ControlsProps, type Look, type PieceProps } from "../board/look";
import type { Info } from "../protocol";
import { useKeys } from "../ui/useKeys";
import { counted } from "../ui/wording";
import { generic } from "./generic";
import { forecast, parsed, preview } from "./placement";
import { sample } from "./sample";
import { Count, SeatShape } from "./shapes";

type Hands = {
  hands: number[][];
  units: number[];
  points: { tiles: number; units: number; bonus: number }[];
};

const PACKS = [1, 2, 3, 4, 5, 6];

function Piece({ cell, spot }: PieceProps) {
  return (
    <>
      <polygon className="body" points={outline("hex_flat", 0.88)} />
      <SeatShape className="token" seat={cell.owner ?? null} radius={19} />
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
  const { intended } = picker;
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
            onPointerEnter={() => picker.point(hand.includes(units) ? units : null)}
            onPointerLeave={() => picker.point(null)}
          >
            {units}
          </button>
        ))}
      </div>
      <div className="placing">
        <p className="prompt" aria-live="polite">
          {picker.active &&
            (intended
              ? forecast(intended, seat, picture)
              : tile
                ? `How many units go on tile ${tile}?`
                : picker.choice
                  ? `Place ${counted(picker.choice, "unit")} on a free tile.`
                  : "Choose your units and a free tile.")}
        </p>
        {picker.asks && (
          <button className="button primary" onClick={() => picker.play(intended!)}>
            Place
          </button>
        )}
      </div>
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
  confirmsTouch: () => true,
  preview,
  Controls: Hand,
  Detail,
  progress: (info) => `Round ${info.round} of ${info.rounds}`,
  scoreParts(info, seat) {
    const { tiles, units, bonus } = (info as Hands).points[seat]!;
    const held = `${counted(tiles, "tile")} + ${counted(units, "unit")}`;
    return bonus ? `${held} + ${bonus} bonus` : held;
  },
  spoken: (move) => `placed ${counted(parsed(move).units, "unit")} on tile ${parsed(move).tile}`,
  spokenCell: (cell) => counted(cell.units as number, "unit"),
  idleOptions: ({ map }) => (map === "classic" ? ["tiles", "units", "rounds"] : []),
};
