import { useEffect, useState } from "react";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";

const key = (league: string) => `hexzones.league.${league}`;

export function organiserPath(league: string, secret: string): string {
  return `/league/${league}#${new URLSearchParams({ secret })}`;
}

function find(league: string): string | null {
  const linked = new URLSearchParams(location.hash.slice(1)).get("secret");
  try {
    return linked ?? localStorage.getItem(key(league));
  } catch {
    return linked;
  }
}

/** Keeps the secret out of the address bar, which may be on a projector. */
function stow(league: string, secret: string | null): void {
  try {
    if (secret) localStorage.setItem(key(league), secret);
    else localStorage.removeItem(key(league));
    history.replaceState(history.state, "", location.pathname);
  } catch {
    // With storage blocked, the address is the only place to keep it.
  }
}

/** The organiser's secret: from their link, from an earlier visit, or given to `enter`. */
export function useSecret(league: string) {
  const dispatch = useAppDispatch();
  const [found] = useState(() => find(league));
  const [secret, setSecret] = useState(found);
  useEffect(() => stow(league, secret), [league, secret]);
  useEffect(() => {
    if (!found) return;
    link.call(`league.${league}.check`, { secret: found }).catch((thrown) => {
      const { reason, message } = asRefusal(thrown);
      if (reason !== "wrong_password") return;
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
