/** Picking a move by clicking the cells that it names. No rules here: only `legal`. */

export interface Route {
  move: string;
  cells: string[];
}

export interface Offer {
  /** The cells clicked so far. */
  picked: string[];
  /** The cells that may be clicked next. */
  targets: Set<string>;
  /** The moves that need no further cell. */
  ready: string[];
}

const joins = (a = "", b = "") => /^(\d\d|\p{L}\p{L})$/u.test(a + b);

/** The cell names in a move, in order: `e2e4` holds two, and `a10` does not hold `a1`. */
export function namesIn(move: string, names: ReadonlySet<string>): string[] {
  const found: string[] = [];
  for (let start = 0; start < move.length; start++) {
    if (joins(move[start - 1], move[start])) continue;
    for (let end = move.length; end > start; end--) {
      if (!names.has(move.slice(start, end)) || joins(move[end - 1], move[end])) continue;
      found.push(move.slice(start, end));
      start = end - 1;
      break;
    }
  }
  return found;
}

/** What a move holds besides these cells: "q" of `e7e8q`, and all of `pass`. */
export function besidesCells(move: string, cells: string[]): string {
  if (cells.length === 0) return move;
  const rest = cells.reduce((text, name) => text.replace(name, " "), move);
  return rest.replace(/^[^\p{L}\d]+|[^\p{L}\d]+$/gu, "");
}

const through = (routes: Route[], picked: string[]) =>
  routes.filter((route) => picked.every((name, index) => route.cells[index] === name));

export function offerAfter(routes: Route[], picked: string[]): Offer {
  const open = through(routes, picked);
  if (open.length === 0 && picked.length > 0) return offerAfter(routes, []);
  return {
    picked,
    targets: new Set(open.flatMap((route) => route.cells[picked.length] ?? [])),
    ready: open.filter((route) => route.cells.length === picked.length).map(({ move }) => move),
  };
}

/** A click goes on from as much of the selection as it can. On the last cell it takes that back. */
export function pickedAfterClick(routes: Route[], picked: string[], name: string): string[] {
  for (let kept = picked.length; kept >= 0; kept--) {
    if (kept < picked.length && picked[kept] === name) return picked.slice(0, kept);
    const tried = [...picked.slice(0, kept), name];
    if (through(routes, tried).length > 0) return tried;
  }
  return [];
}

/** The selection once its piece is put on a cell: a next one, or the end of just one longer way. */
export function pickedAfterDrop(routes: Route[], picked: string[], name: string): string[] | null {
  if (picked.length === 0 || picked.at(-1) === name) return null;
  if (through(routes, [...picked, name]).length > 0) return [...picked, name];
  const ways = through(routes, picked).filter(({ cells }) => cells.at(-1) === name);
  return ways.length === 1 ? ways[0]!.cells : null;
}

export function onlyMove({ picked, targets, ready }: Offer): string | undefined {
  return picked.length > 0 && targets.size === 0 && ready.length === 1 ? ready[0] : undefined;
}
