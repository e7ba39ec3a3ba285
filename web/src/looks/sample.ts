import type { Picture } from "../board/look";
import type { Cell, Cells, Layout, Spot } from "../protocol";

const HEX_STEP = Math.sqrt(3) / 2;

const CENTRES = {
  square: (x: number, y: number) => ({ x, y }),
  hex_flat: (x: number, y: number) => ({ x: x * 0.75, y: (y + (x % 2) / 2) * HEX_STEP }),
  hex_pointy: (x: number, y: number) => ({ x: x + (y % 2) / 2, y: y * HEX_STEP }),
};

/** A position from rows of text: `.` is an empty cell, a space is none, others are in `key`. */
export function sample(
  shape: Layout["shape"],
  rows: string[],
  key: Record<string, Cell> = { x: { owner: 0 }, o: { owner: 1 } },
): Picture {
  const spots: Spot[] = [];
  const cells: Cells = {};
  rows.forEach((row, y) =>
    [...row].forEach((letter, x) => {
      const name = `${x},${y}`;
      if (letter !== " ") spots.push({ name, ...CENTRES[shape](x, y) });
      if (key[letter]) cells[name] = key[letter];
    }),
  );
  return { layout: { shape, cells: spots }, cells, info: {}, lastMove: null };
}
