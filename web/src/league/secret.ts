import { useEffect, useState } from "react";
import { goTo, here } from "../address";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";

export function organiserPath(league: string, secret: string): string {
  return `/league/${league}#${new URLSearchParams({ secret })}`;
}

function find(key: string): string | null {
  const linked = new URLSearchParams(here().hash.slice(1)).get("secret");
  try {
    return linked ?? localStorage.getItem(key);
  } catch {
    return linked;
  }
}

/** Keeps the secret out of the address bar, which may be on a projector. */
function stow(key: string, secret: string | null): void {
  try {
    if (secret) localStorage.setItem(key, secret);
    else localStorage.removeItem(key);
    goTo(here().pathname, { replace: true });
  } catch {
    // With storage blocked, the address is the only place to keep it.
  }
}

/** The organiser's secret: from their link, from an earlier visit, or given to `enter`. */
export function useSecret(league: string, userId: string) {
  const dispatch = useAppDispatch();
  // The next to sign in at a classroom's computer is not the organiser.
  const key = `hexzones.league.${league}.${userId}`;
  const [found, setFound] = useState(() => find(key));
  const [secret, setSecret] = useState(found);
  useEffect(() => stow(key, secret), [key, secret]);
  useEffect(() => {
    // Opening the link on the league's own page loads nothing.
    function takeFromLink() {
      const linked = find(key);
      stow(key, linked);
      setFound(linked);
      setSecret(linked);
    }
    addEventListener("hashchange", takeFromLink);
    return () => removeEventListener("hashchange", takeFromLink);
  }, [key]);
  useEffect(() => {
    if (!found) return;
    link.call(`league.${league}.check`, { secret: found }).catch((thrown) => {
      const { reason, message } = asRefusal(thrown);
      if (reason !== "wrong_password") return;
      setFound(null);
      setSecret(null);
      dispatch(toasted({ text: message }));
    });
  }, [dispatch, league, found]);

  async function enter(typed: string) {
    await link.call(`league.${league}.check`, { secret: typed });
    setSecret(typed);
  }
  return { secret, enter };
}
