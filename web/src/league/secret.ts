const key = (league: string) => `hexzones.league.${league}`;

export function organiserPath(league: string, secret: string): string {
  return `/league/${league}#${new URLSearchParams({ secret })}`;
}

/** The organiser's secret, from their link or from an earlier visit with it. */
export function findSecret(league: string): string | null {
  const linked = new URLSearchParams(location.hash.slice(1)).get("secret");
  try {
    return linked ?? localStorage.getItem(key(league));
  } catch {
    return linked;
  }
}

/** Moves the secret out of the address bar, which may be on a projector. */
export function stowSecret(league: string, secret: string): void {
  try {
    localStorage.setItem(key(league), secret);
    history.replaceState(history.state, "", location.pathname);
  } catch {
    // With storage blocked, the address is the only place to keep it.
  }
}
