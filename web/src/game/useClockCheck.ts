import { useEffect } from "react";
import { link } from "../link/link";
import type { State } from "../protocol";
import { useAppDispatch, useAppSelector } from "../store";
import { games } from "./games";

const SOONEST_MS = 2000;
const LATEST_MS = 60_000;
/** An answer that takes longer than this is a sign of an outage. */
const PATIENCE_MS = 1000;

/** Watchers may be hundreds, who all ask at the same moment, and have no move to hurry. */
function untilCheck(left: number, isPlayer: boolean): number {
  return Math.min(Math.max(left / (isPlayer ? 10 : 2), SOONEST_MS), LATEST_MS);
}

/**
 * The server charges nobody for its own outages, and cannot announce them. So a running clock is
 * read again as it runs down, and is doubted while no answer comes.
 */
export function useClockCheck(state: State, at: number, isPlayer: boolean): void {
  const { id, clock, firstMove, movers, status } = state;
  const dispatch = useAppDispatch();
  const isLost = useAppSelector((state) => state.session.link === "lost");
  const least = clock ? Math.min(...movers.map((seat) => clock[seat]!)) : undefined;
  const left = status === "running" ? (firstMove ?? least) : undefined;

  useEffect(() => {
    if (isLost) dispatch(games.actions.doubted({ id, at: Date.now() }));
  }, [dispatch, id, isLost]);

  useEffect(() => {
    if (left === undefined) return;
    const leaving = new AbortController();
    const wait = untilCheck(left, isPlayer);
    const check = () =>
      link.call(`game.${id}.state`, {}, leaving.signal).then(
        (state) => dispatch(games.actions.stateFetched({ id, state, at: Date.now() })),
        () => {},
      );
    const doubt = () => dispatch(games.actions.doubted({ id, at: Date.now() }));
    const timers = [setTimeout(check, wait), setTimeout(doubt, wait + PATIENCE_MS)];
    return () => {
      leaving.abort();
      timers.forEach(clearTimeout);
    };
  }, [dispatch, id, left, at, isPlayer]);
}
