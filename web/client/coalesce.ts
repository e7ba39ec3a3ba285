/** Runs `fetch` one at a time. Requests that come during a run share one more run after it. */
export function coalesce(fetch: () => Promise<void>): () => Promise<void> {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await fetch();
      }
    } finally {
      running = false;
    }
  };
}
