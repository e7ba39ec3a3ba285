/** How pieces get from one position to the next. No rules here: only the cells, and the move. */

import type { Cell, Cells, Layout } from "../protocol";
import { spotsNamed } from "./geometry";

/** With more pieces than this in new places, the board has jumped and no move was made. */
const MOST_SLIDING = 4;

export interface Motion {
  /** The cells that each piece passes through, by the last of them. */
  paths: Map<string, string[]>;
  /** The pieces that have left the board. */
  taken: Cells;
}

export const STILL: Motion = { paths: new Map(), taken: {} };

const isSame = (a?: Cell, b?: Cell) => a?.owner === b?.owner && a?.piece === b?.piece;

const missingFrom = (other: Cells, cells: Cells) =>
  Object.keys(cells).filter((name) => !(name in other && isSame(other[name], cells[name])));

/** A piece follows the move's route, or else comes from the nearest cell that its like has left. */
export function motionBetween(
  layout: Layout,
  before: Cells,
  after: Cells,
  route: string[],
): Motion {
  const came = missingFrom(before, after);
  if (came.length > MOST_SLIDING) return STILL;
  const gone = new Set(missingFrom(after, before));
  const paths = new Map<string, string[]>();
  const [start = "", end = ""] = [route[0], route.at(-1)];
  if (gone.has(start) && came.includes(end) && before[start]!.owner === after[end]!.owner) {
    paths.set(end, route);
    gone.delete(start);
  }
  for (const to of spotsNamed(layout, came).filter(({ name }) => !paths.has(name))) {
    const alike = [...gone].filter((name) => isSame(before[name], after[to.name]));
    const [from] = spotsNamed(layout, alike).sort(
      (a, b) => Math.hypot(a.x - to.x, a.y - to.y) - Math.hypot(b.x - to.x, b.y - to.y),
    );
    if (!from) continue;
    paths.set(to.name, [from.name, to.name]);
    gone.delete(from.name);
  }
  return { paths, taken: Object.fromEntries([...gone].map((name) => [name, before[name]!])) };
}

/** The cells while the piece on the first cell of a route is held over the last. */
export function carried(cells: Cells, from?: string, to?: string): Cells {
  if (from === undefined || to === undefined || !Object.hasOwn(cells, from)) return cells;
  const { [from]: piece, ...rest } = cells;
  return { ...rest, [to]: piece! };
}
