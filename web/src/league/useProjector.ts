import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  document.addEventListener("fullscreenchange", onChange);
  return () => document.removeEventListener("fullscreenchange", onChange);
}

/** Whether the page fills the screen, where nobody is at hand to turn its pages. */
export function useProjector(): boolean {
  return useSyncExternalStore(subscribe, () => !!document.fullscreenElement);
}

export function toggleProjector(): void {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}
