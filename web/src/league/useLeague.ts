import { useCallback, useEffect, useState } from "react";
import type { Arguments } from "../../client/calls";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import type { League } from "../protocol";

/** The procedures of a league that answer with the League. */
type Change =
  | ("join" | "ready" | "rest" | "withdraw")
  | ("start" | "next" | "pause" | "award" | "correct" | "remove" | "reset");

/** Calls one of the league's procedures, and shows the League that it returns. */
export type Ask = <C extends Change>(
  procedure: C,
  kwargs?: Arguments<`league.${string}.${C}`>,
) => Promise<void>;

export function useLeague(id: string) {
  const [league, setLeague] = useState<League | null>(null);
  const [error, setError] = useState<unknown>(null);
  const take = useCallback((heard: League) => {
    const isOld = (known: League) => !heard.deleted && known.version > heard.version;
    setLeague((known) => (known && (known.deleted || isOld(known)) ? known : heard));
  }, []);

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const onSubscribed = () => link.call(`league.${id}.state`, {}, signal).then(take, setError);
    link.follow(`league.${id}.update`, { onEvent: take, onSubscribed }, signal);
    return () => leaving.abort();
  }, [id, take]);

  const ask: Ask = useCallback(
    async (procedure: Change, kwargs?: object) =>
      take(await link.call(`league.${id}.${procedure}`, kwargs as never)),
    [id, take],
  );
  // It may have been deleted while the link was down.
  const isGone =
    !!league && (league.deleted || (!!error && asRefusal(error).reason === "not_found"));
  return { league, error, isGone, ask };
}
