import type { Standing } from "../protocol";

/** The indexes of the tie-breaks that part two neighbours of a table. */
export function decidingTieBreaks(rows: Pick<Standing, "points" | "tieBreaks">[]): Set<number> {
  const deciding = new Set<number>();
  rows.forEach((row, index) => {
    const next = rows[index + 1];
    if (next?.points !== row.points) return;
    const first = row.tieBreaks.findIndex((value, at) => value !== next.tieBreaks[at]);
    if (first >= 0) deciding.add(first);
  });
  return deciding;
}
