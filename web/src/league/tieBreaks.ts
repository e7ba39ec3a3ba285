import type { Standing } from "../protocol";

export type TieBreak = "headToHead" | "sonnebornBerger";
type Row = Pick<Standing, "points" | TieBreak>;

/** The tie-breaks that part two neighbours of a table. */
export function decidingTieBreaks(rows: Row[]): Set<TieBreak> {
  const deciding = new Set<TieBreak>();
  rows.forEach((row, index) => {
    const next = rows[index + 1];
    if (next?.points !== row.points) return;
    if (next.headToHead !== row.headToHead) deciding.add("headToHead");
    else if (next.sonnebornBerger !== row.sonnebornBerger) deciding.add("sonnebornBerger");
  });
  return deciding;
}
