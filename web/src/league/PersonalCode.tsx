import { useEffect, useEffectEvent, useState } from "react";
import { goTo, here } from "../address";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import type { League, Standing } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { codeIn } from "./code";
import type { Ask } from "./useLeague";

interface Props {
  league: League;
  mine?: Standing;
  ask: Ask;
}

/** Joins under a name of the roster, by a personal link or a typed code. */
export function PersonalCode({ league, mine, ask }: Props) {
  const [isTyping, setTyping] = useState(false);
  const [invited, setInvited] = useState<{ code: string; name: string } | null>(null);
  const { run } = useAction();

  function close() {
    setTyping(false);
    setInvited(null);
    if (codeIn(here().hash)) goTo(here().pathname, { replace: true });
  }
  async function lookUp(code: string) {
    const { name } = await link.call(`league.${league.id}.invitation`, { code });
    if (name === mine?.user.username) return close();
    setTyping(false);
    setInvited({ code, name });
  }

  const readAddress = useEffectEvent(() => {
    const code = codeIn(here().hash);
    if (code) void run(() => lookUp(code));
  });
  useEffect(() => {
    const read = () => readAddress();
    read();
    addEventListener("hashchange", read);
    return () => removeEventListener("hashchange", read);
  }, []);

  function submit(form: FormData) {
    const typed = String(form.get("code")).trim();
    return lookUp(codeIn(typed) ?? typed);
  }
  return (
    <>
      {!mine && league.roster > 0 && (
        <button
          className={league.closed ? "button primary" : "button"}
          onClick={() => setTyping(true)}
        >
          I have a code
        </button>
      )}
      {isTyping && (
        <Dialog title="Your personal code" onClose={close}>
          <Form submit="Continue" onSubmit={submit}>
            <TextField
              name="code"
              label="Code"
              hint="The organiser has one for each name on the roster."
              autoComplete="off"
              autoCapitalize="none"
              spellCheck={false}
              required
              data-autofocus
            />
          </Form>
        </Dialog>
      )}
      {invited && (
        // It asks first, since an organiser who tries a student's link would take their place.
        <Dialog title={`Are you ${invited.name}?`} onClose={close}>
          <Form submit="Yes, join" onSubmit={() => ask("join", { code: invited.code }).then(close)}>
            <p className="muted">
              You will play in <bdi>{league.name}</bdi> under this name. If you have joined on
              another device, your place moves here.
            </p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
