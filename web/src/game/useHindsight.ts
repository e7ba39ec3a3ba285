import { useEffect, useState } from "react";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import type { State } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { EMPTY_LOG, withPage, type Log, type View } from "./log";

export interface Hindsight {
  /** In the chosen view, once that has arrived. */
  log: Log;
  /** Null unless the game had secrets and is over. */
  view: View | null;
  choose(view: View): void;
}

/** Once a game with secrets is over, its moves are shown with all revealed, or as one seat saw them. */
export function useHindsight({ id, hasSecrets, status }: State, live: Log): Hindsight {
  const dispatch = useAppDispatch();
  const [chosen, choose] = useState<View>("all");
  const [fetched, setFetched] = useState<Log | null>(null);
  const view = hasSecrets && status === "over" ? chosen : null;
  const isLive = view === null || !live.start || (view === "all" && live.view === "all");

  useEffect(() => {
    if (isLive) return;
    const leaving = new AbortController();
    async function fetchLog() {
      let log = EMPTY_LOG;
      for await (const page of link.pages(`game.${id}.history`, { view }, leaving.signal)) {
        log = withPage(log, page);
      }
      if (!leaving.signal.aborted) setFetched(log);
    }
    fetchLog().catch((thrown) => {
      if (!leaving.signal.aborted) dispatch(toasted({ text: asRefusal(thrown).message }));
    });
    return () => leaving.abort();
  }, [dispatch, id, view, isLive]);

  return { log: isLive ? live : (fetched ?? live), view, choose };
}
