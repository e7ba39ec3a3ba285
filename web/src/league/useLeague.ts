import { useEffect, useRef, useState } from "react";
import { coalesce } from "../../client/coalesce";
import { link } from "../link/link";
import type { League, LeagueGame, LeagueGames } from "../protocol";

/** After listing its games, the page rests this many times as long as that took. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 5000;

/** Calls one of the league's procedures, and shows the League that it returns. */
export type Ask = (
  procedure: "join" | "ready" | "withdraw",
  kwargs?: { ifWaiting: boolean },
) => Promise<void>;

export function useLeague(id: string, { games: withGames }: { games: boolean }) {
  const [league, setLeague] = useState<League | null>(null);
  const [games, setGames] = useState<LeagueGame[]>([]);
  const [error, setError] = useState<unknown>(null);
  const take = useRef<(league: League) => void>(null);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    let newest: League | null = null;
    /** The first pages, once all their games are over. They change only with a reset. */
    let settled: LeagueGames[] = [];

    const listGames = coalesce(async () => {
      const began = performance.now();
      const kept = settled;
      const pages = [...kept];
      const after = kept.at(-1)?.next;
      for await (const page of link.pages(`league.${id}.games`, after ? { after } : {}, signal)) {
        const isSettled = page.next && page.games.every((game) => game.status === "over");
        if (isSettled && kept.length === pages.length) kept.push(page);
        pages.push(page);
      }
      const all = pages.flatMap((page) => page.games);
      setGames(all);
      const rest = Math.min(REST_FACTOR * (performance.now() - began), LONGEST_REST_MS);
      await new Promise((resolve) => setTimeout(resolve, rest));
    });
    function onEvent(heard: League) {
      const known = newest;
      if (known && known.version > heard.version) return;
      newest = heard;
      setLeague(heard);
      if (known && heard.finished < known.finished) settled = [];
      if (withGames && known?.version !== heard.version) listGames().catch(setError);
    }
    function onSubscribed() {
      settled = [];
      link.call(`league.${id}.state`, {}, signal).then(onEvent, setError);
    }
    take.current = onEvent;
    link.follow(`league.${id}.update`, { onEvent, onSubscribed }, signal);
    return () => leaving.abort();
  }, [id, withGames]);

  const ask: Ask = async (procedure, kwargs) => {
    const answer = await link.call(`league.${id}.${procedure}`, kwargs);
    take.current?.(answer);
  };
  return { league, games, error, ask };
}
