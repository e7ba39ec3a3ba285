import { useEffect, useMemo, useRef, useState } from "react";
import { endsTrick, TRICK_MS } from "../cards/tricks";
import type { State } from "../protocol";
import type { Log } from "./log";
import { dueNow, heldAt, stepMs } from "./pace";

/** The state to show, which may be a few of a computer's moves behind the latest. */
export function usePace(latest: State, log: Log, seat: number | null): State {
  const [reached, setReached] = useState(latest.ply);
  const ply = Math.max(reached, dueNow(latest, log, seat, reached));
  if (ply !== reached) setReached(ply);

  const shownAt = useRef(0);
  useEffect(() => void (shownAt.current = performance.now()), [ply]);
  const held = latest.ply - ply;
  const stay = endsTrick(log.moves[ply - 1]) ? TRICK_MS : stepMs(held);
  useEffect(() => {
    if (held <= 0) return;
    const wait = shownAt.current + stay - performance.now();
    const timer = setTimeout(() => setReached(ply + 1), wait);
    return () => clearTimeout(timer);
  }, [ply, held, stay]);

  return useMemo(() => heldAt(latest, log, ply), [latest, log, ply]);
}
