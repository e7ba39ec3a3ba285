import { useSyncExternalStore } from "react";

/** A row that can be read from the back of a room. */
const ROW_PX = 34;

function subscribe(onChange: () => void) {
  const leaving = new AbortController();
  for (const event of ["fullscreenchange", "resize"])
    addEventListener(event, onChange, { signal: leaving.signal });
  return () => leaving.abort();
}

/** How many entrants fit on the projector, or null if there is none. */
export function useProjectorRows(): number | null {
  return useSyncExternalStore(subscribe, () => {
    // The same as `--room` in league.css.
    const room = innerHeight - 0.075 * innerWidth - 200;
    return document.fullscreenElement && Math.max(5, Math.floor(room / ROW_PX) - 1);
  });
}

/** Whether the page fills the screen, where nobody is at hand to turn its pages. */
export function useProjector(): boolean {
  return useProjectorRows() !== null;
}

export function toggleProjector(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}
