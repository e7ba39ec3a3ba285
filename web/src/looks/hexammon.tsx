import { CELL, outline, placed, spotsNamed } from "../board/geometry";
import type { Look, Picture, PieceProps } from "../board/look";
import { counted } from "../ui/wording";
import { generic } from "./generic";
import { Orders, parsed, type Campaign } from "./HexammonOrders";
import { sample } from "./sample";
import { Count, SeatShape, Tiles } from "./shapes";

const CASTLE = "M-34 33V-36h12v14h16v-14h12v14h16v-14h12V33z";

/** Hides the name of the cell under an army. */
const COVER = <rect className="tile" x={-20} y={21} width={40} height={12} />;

function Piece({ cell }: PieceProps) {
  if (!cell.castle) {
    return (
      <>
        {COVER}
        <SeatShape className="body" seat={cell.owner ?? null} radius={30} />
        <Count size={36}>{cell.units}</Count>
      </>
    );
  }
  return (
    <>
      <path className="body" d={CASTLE} />
      <g transform="translate(0 6)">
        <SeatShape className="token" seat={cell.owner ?? null} radius={21} />
        <Count size={29}>{cell.units}</Count>
      </g>
    </>
  );
}

/** Rings besieged castles, and points the way of the last action. */
function Front({ picture: { layout, info, lastMove } }: { picture: Picture }) {
  const [from, to] = spotsNamed(layout, lastMove && parsed(lastMove.move).cells);
  return (
    <>
      {spotsNamed(layout, info.besieged).map((spot) => (
        <polygon
          key={spot.name}
          className="besieged"
          transform={placed(spot)}
          points={outline(layout.shape, 0.94)}
        />
      ))}
      {from && to && (
        <path
          className="arrow"
          d="M-8 -12L10 0L-8 12z"
          transform={
            `translate(${((from.x + to.x) / 2) * CELL} ${((from.y + to.y) / 2) * CELL}) ` +
            `rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`
          }
        />
      )}
    </>
  );
}

function written(move: string): string {
  const { action, cells, count } = parsed(move);
  const route = cells.join(" → ");
  return action === "move" ? `${route} ×${count}` : `${action} ${route}`;
}

function spoken(move: string): string {
  const { action, cells, count } = parsed(move);
  const [from, to] = cells;
  const sentences: Record<string, string> = {
    replenish: `replenished ${from}`,
    move: `moved ${counted(count, "unit")} from ${from} to ${to}`,
    build: `built a castle on ${from}`,
    attack: `attacked ${to} from ${from}`,
    takeoff: `took a unit off ${from}`,
    assault: `took the castle on ${to} from ${from}`,
  };
  return sentences[action] ?? move;
}

function meant([from]: string[], to: string, { cells }: Picture, seat: number): string | undefined {
  const target = cells[to];
  const isEnemy = target !== undefined && target.owner !== seat;
  if (from === undefined || cells[from]?.owner !== seat) {
    return target && `${!target.castle ? "build" : isEnemy ? "takeoff" : "replenish"} ${to}`;
  }
  if (!isEnemy) return `move ${from} ${to} 1`;
  return `${target.castle ? "assault" : "attack"} ${from} ${to}`;
}

export const hexammon: Look = {
  ...generic,
  name: "hexammon",
  sample: sample("hex_pointy", ["aA", "Bb"], {
    A: { owner: 0, units: 3, castle: true },
    a: { owner: 0, units: 2 },
    B: { owner: 1, units: 4, castle: true },
    b: { owner: 1, units: 1 },
  }),
  showsScores: true,
  Ground: ({ layout }) => <Tiles layout={layout} named />,
  Piece,
  Overlay: Front,
  route: (move) => parsed(move).cells,
  decide: () => undefined,
  meant,
  staysPicked: (move) => (/^(replenish|takeoff)/.test(move) ? parsed(move).cells : []),
  preview: () => ({}),
  Controls: Orders,
  Detail: ({ info, seat }) => <span>{counted((info as Campaign).units[seat] ?? 0, "unit")}</span>,
  progress: (info) => `Move ${info.move} of ${info.maxMoves}`,
  scoreNote: () => "Castles score. Units break a tie.",
  written,
  spoken,
  spokenCell: (cell) => (cell.castle ? "castle, " : "") + counted(cell.units as number, "unit"),
};
