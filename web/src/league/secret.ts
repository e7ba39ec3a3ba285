import { useEffect, useState } from "react";
import { goTo, here } from "../address";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";

export function organiserPath(league: string, secret: string): string {
  return `/league/${league}#${new URLSearchParams({ secret })}`;
}

/** The secret in an organiser's link, or in the end of one. */
function secretIn(address: string): string | null {
  const fragment = /#(.*)/.exec(address)?.[1];
  return new URLSearchParams(fragment).get("secret");
}

function recall(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** False where storage is blocked. */
function keep(key: string, secret: string | null): boolean {
  try {
    if (secret) localStorage.setItem(key, secret);
    else localStorage.removeItem(key);
    return true;
  } catch {
    return false;
  }
}

/** The organiser's secret: from their link, from an earlier visit, or given to `enter`. */
export function useSecret(league: string, userId: string) {
  const dispatch = useAppDispatch();
  // The next to sign in at a classroom's computer is not the organiser.
  const key = `hexzones.league.${league}.${userId}`;
  const [secret, setSecret] = useState(() => recall(key));

  useEffect(() => {
    const leaving = new AbortController();
    /** A link's secret waits here for its check, so that a cut link cannot replace a good one. */
    const unchecked = `${key}.unchecked`;

    async function isWrong(secret: string) {
      try {
        await link.call(`league.${league}.check`, { secret }, leaving.signal);
        return false;
      } catch (thrown) {
        const { reason, message } = asRefusal(thrown);
        if (reason !== "wrong_password" && reason !== "invalid") throw thrown;
        dispatch(toasted({ text: message }));
        return true;
      }
    }

    async function look() {
      const inAddress = secretIn(here().hash);
      // The address bar may be on a projector, but with storage blocked it is the only place.
      if (inAddress !== null && keep(unchecked, inAddress)) {
        goTo(here().pathname, { replace: true });
      }
      let good = null;
      for (const candidate of [inAddress ?? recall(unchecked), recall(key)]) {
        if (!good && candidate && !(await isWrong(candidate))) good = candidate;
      }
      keep(key, good);
      keep(unchecked, null);
      setSecret(good);
    }

    // With no verdict, as at a rate limit, both stay for the next visit.
    const lookNow = () => void look().catch(() => {});
    lookNow();
    // Opening the link on the league's own page loads nothing.
    addEventListener("hashchange", lookNow, { signal: leaving.signal });
    return () => leaving.abort();
  }, [dispatch, league, key]);

  async function enter(typed: string) {
    const secret = secretIn(typed) ?? typed;
    await link.call(`league.${league}.check`, { secret });
    keep(key, secret);
    setSecret(secret);
  }
  return { secret, enter };
}
