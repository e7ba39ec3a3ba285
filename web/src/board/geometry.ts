import type { Layout, Spot } from "../protocol";

/** SVG units to one cell's width. */
export const CELL = 100;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export function polygon(sides: number, radius: number, turnDegrees = 0): string {
  return Array.from({ length: sides }, (_, corner) => {
    const angle = (corner / sides + turnDegrees / 360) * 2 * Math.PI;
    return `${(radius * Math.cos(angle)).toFixed(1)},${(radius * Math.sin(angle)).toFixed(1)}`;
  }).join(" ");
}

const HEX_RATIO = Math.sqrt(3) / 2;

/** A cell's corners around its centre, shrunk by `scale`. */
export function outline(shape: Layout["shape"], scale = 1): string {
  const half = (CELL / 2) * scale;
  if (shape === "hex_flat") return polygon(6, half);
  return shape === "hex_pointy"
    ? polygon(6, half / HEX_RATIO, 30)
    : polygon(4, half * 2 ** 0.5, 45);
}

export function boxAround({ shape, cells }: Layout, margin = 0): Box {
  const height = { hex_flat: HEX_RATIO, hex_pointy: 1 / HEX_RATIO, square: 1 }[shape] ?? 1;
  const [xs, ys] = [cells.map((spot) => spot.x), cells.map((spot) => spot.y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    x: (left - 0.5) * CELL - margin,
    y: (top - height / 2) * CELL - margin,
    width: (Math.max(...xs) - left + 1) * CELL + 2 * margin,
    height: (Math.max(...ys) - top + height) * CELL + 2 * margin,
  };
}

/** The same board, seen from its far side. */
export function turned(layout: Layout): Layout {
  const right = Math.max(...layout.cells.map((spot) => spot.x));
  const bottom = Math.max(...layout.cells.map((spot) => spot.y));
  const cells = layout.cells.map((spot) => ({ ...spot, x: right - spot.x, y: bottom - spot.y }));
  return { ...layout, cells: cells.reverse(), turned: true };
}

export const placed = (spot: Spot) => `translate(${spot.x * CELL} ${spot.y * CELL})`;

export function spotsNamed(layout: Layout, names: unknown): Spot[] {
  if (!Array.isArray(names)) return [];
  return names.flatMap((name) => layout.cells.find((spot) => spot.name === name) ?? []);
}

/** The nearest spot in a direction. On a zigzag, going on and going back keep to the same lane. */
export function neighbour(spots: Spot[], from: Spot, [dx, dy]: [number, number]): Spot | undefined {
  let best: Spot | undefined;
  let bestCost = Infinity;
  for (const spot of spots) {
    const along = (spot.x - from.x) * dx + (spot.y - from.y) * dy;
    const across = (spot.x - from.x) * dy - (spot.y - from.y) * dx;
    const cost = along + 1.4 * Math.abs(across) + (across < 0 ? 0.01 : 0);
    if (along > 0.1 && cost < bestCost) [best, bestCost] = [spot, cost];
  }
  return best;
}
