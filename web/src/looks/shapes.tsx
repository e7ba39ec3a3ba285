import { boxAround, CELL, outline, placed, polygon } from "../board/geometry";
import { SEAT_STYLES } from "../board/look";
import type { Layout } from "../protocol";

/** Sides, size beside a circle, and turn in degrees. The first seat has the circle. */
const SEAT_SHAPES = [null, [4, 1.2, 0], [4, 1.2, 45], [3, 1.3, -90], [5, 1.1, -90], [6, 1.1, 0]];

/** Each seat has a shape of its own, so that colour is never the only difference. */
export function SeatShape(props: { seat: number | null; radius: number; className: string }) {
  const { seat, radius, className } = props;
  const shape = SEAT_SHAPES[(seat ?? 0) % SEAT_STYLES];
  if (!shape) return <circle className={className} r={radius} />;
  const [sides, size, turn] = shape as [number, number, number];
  return <polygon className={className} points={polygon(sides, radius * size, turn)} />;
}

export function Count({ children, size }: { children: unknown; size: number }) {
  const text = String(children);
  return (
    <text className="count" fontSize={size * Math.min(1, 1.7 / text.length)}>
      {text}
    </text>
  );
}

export function Tiles({ layout, named }: { layout: Layout; named?: boolean }) {
  const points = outline(layout.shape, 0.88);
  return layout.cells.map((spot) => (
    <g key={spot.name} transform={placed(spot)}>
      <polygon className="tile" points={points} />
      {named && (
        <text className="cell-name" y={layout.shape === "hex_flat" ? 29 : 31}>
          {spot.name}
        </text>
      )}
    </g>
  ));
}

/** Letters above the columns and numbers beside the rows. */
export function Coordinates({ layout, gap }: { layout: Layout; gap: number }) {
  const box = boxAround(layout, gap);
  const named = layout.cells.filter((spot) => /^[a-z]\d+$/.test(spot.name));
  return (
    <g className="coordinates">
      {named.map(({ name, x, y }) => (
        <g key={name}>
          {y === 0 && (
            <text x={x * CELL} y={box.y}>
              {name[0]}
            </text>
          )}
          {x === 0 && (
            <text x={box.x} y={y * CELL}>
              {name.slice(1)}
            </text>
          )}
        </g>
      ))}
    </g>
  );
}
