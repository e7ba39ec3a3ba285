import { here, leaveSite } from "../address";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import { destination } from "./destination";
import { rememberErrand } from "./remembered";

interface Props {
  name: string;
  invitation?: string;
  stay: boolean;
  /** It is the main way in. */
  leads: boolean;
}

/** Leaves for the OpenID Connect provider, which sends the browser back to `CallbackScreen`. */
export function ProviderButton({ name, invitation, stay, leads }: Props) {
  const { run, busy } = useAction();

  async function leave() {
    const { url, secret } = await link.call("auth.authorize");
    const at = here();
    const from = at.pathname + at.search + at.hash;
    const next = at.pathname === "/login" ? destination(at) : from;
    if (!rememberErrand({ secret, invitation, stay, from, next })) {
      throw { reason: "invalid", message: `Allow this site to store data, to use ${name}.` };
    }
    leaveSite(url);
  }

  return (
    <button
      className={leads ? "button primary large wraps" : "button large wraps"}
      aria-busy={busy}
      onClick={() => busy || void run(leave)}
    >
      Continue with {name}
    </button>
  );
}
