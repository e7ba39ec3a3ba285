import { useEffect, useState } from "react";
import { coalesce } from "../link/coalesce";
import { link } from "../link/link";
import type { Cursor, League, LeagueGame } from "../protocol";

/** After listing its games, the page rests this many times as long as that took. */
const REST_FACTOR = 4;
const LONGEST_REST_MS = 5000;

type Page = { games: LeagueGame[]; next: Cursor };

export function useLeague(id: string) {
  const [league, setLeague] = useState<League | null>(null);
  const [games, setGames] = useState<LeagueGame[]>([]);
  const [error, setError] = useState<unknown>(null);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const listGames = coalesce(async () => {
      const began = performance.now();
      const all: LeagueGame[] = [];
      for await (const page of link.pages<Page>(`league.${id}.games`, {}, signal)) {
        all.push(...page.games);
      }
      setGames(all);
      const rest = Math.min(REST_FACTOR * (performance.now() - began), LONGEST_REST_MS);
      await new Promise((resolve) => setTimeout(resolve, rest));
    });
    function onEvent(heard: League) {
      setLeague((known) => (known && known.version > heard.version ? known : heard));
      listGames().catch(setError);
    }
    function onSubscribed() {
      link.call<League>(`league.${id}.state`, {}, signal).then(onEvent, setError);
    }
    link.follow(`league.${id}.update`, { onEvent, onSubscribed }, signal);
    return () => leaving.abort();
  }, [id]);

  return { league, games, error };
}
