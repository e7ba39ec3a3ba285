import { useEffect, useEffectEvent, useRef, useState } from "react";
import { coalesce } from "../../client/coalesce";
import { link } from "../link/link";
import type { League, LeagueGame, LeagueGames, Standing } from "../protocol";

/** After listing its games, the page rests this many times as long as that took. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 5000;

export interface Games {
  /** Null until they have come. */
  games: LeagueGame[] | null;
  /** Lists older games too, where an arena has some. */
  more?: () => void;
}

/** Whether a result has been taken back between two tables, by a correction or a reset. */
function isRevised(before: Standing[], after: Standing[]): boolean {
  const rows = new Map(after.map((row) => [row.user.id, row]));
  return before.some((old) =>
    (["wins", "draws", "losses"] as const).some(
      (count) => (rows.get(old.user.id)?.[count] ?? 0) < old[count],
    ),
  );
}

/** The games of a Swiss's latest round, an arena's newest, or all those of another format. */
export function useLatestGames(league: League): Games {
  return useGames(league, league.format === "swiss" ? league.round : 0);
}

/** A `round` of 0 stands for every round, and null for none. */
export function useGames(league: League, round: number | null): Games {
  const { id, version } = league;
  const isArena = league.format === "arena";
  const isWanted = round !== null && league.status !== "waiting" && league.total > 0;
  const [mostPages, setMostPages] = useState(isArena ? 1 : Infinity);
  const [listed, setListed] = useState<{ round: number; pages: LeagueGames[] }>();
  const onChange = useRef<(table: Standing[]) => void>(null);

  useEffect(() => {
    if (!isWanted) return;
    const leaving = new AbortController();
    const which = isArena ? { newestFirst: true } : round ? { round } : {};
    /** The first pages, once all their games are over. A reset or a correction changes them. */
    let settled: LeagueGames[] = [];
    let tableBefore: Standing[] = [];

    const list = coalesce(async () => {
      const began = performance.now();
      const kept = settled;
      const pages = [...kept];
      const asked = { ...which, after: kept.at(-1)?.next ?? undefined };
      for await (const page of link.pages(`league.${id}.games`, asked, leaving.signal)) {
        const isSettled = page.next && page.games.every((game) => game.status === "over");
        if (isSettled && !isArena && kept.length === pages.length) kept.push(page);
        if (pages.push(page) >= mostPages) break;
      }
      if (!leaving.signal.aborted) setListed({ round, pages });
      const rest = Math.min(REST_FACTOR * (performance.now() - began), LONGEST_REST_MS);
      await new Promise((resolve) => setTimeout(resolve, rest));
    });
    onChange.current = (table) => {
      if (isRevised(tableBefore, table)) settled = [];
      tableBefore = table;
      // What fails is asked for again at the league's next change.
      list().catch(() => {});
    };
    return () => {
      leaving.abort();
      onChange.current = null;
    };
  }, [id, round, isArena, isWanted, mostPages]);

  const relist = useEffectEvent(() => onChange.current?.(league.standings));
  useEffect(() => relist(), [version, round, isWanted, mostPages]);

  if (!isWanted) return { games: [] };
  if (listed?.round !== round) return { games: null };
  return {
    games: listed.pages.flatMap((page) => page.games),
    more: listed.pages.at(-1)?.next ? () => setMostPages(listed.pages.length + 1) : undefined,
  };
}
