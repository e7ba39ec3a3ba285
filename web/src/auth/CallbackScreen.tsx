import { useEffect, useState } from "react";
import { goTo, here } from "../address";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { useAppDispatch, type Thunk } from "../store";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { Entrance, WayBack } from "./Entrance";
import { recallErrand, rememberErrand, type Errand } from "./remembered";
import { signIn } from "./signIn";

function refusal(message: string) {
  return { reason: "unauthorized", message };
}

/** Anybody can write this page's address, so none of its text is shown but a short code. */
function providersRefusal(error: string | null) {
  if (error === "access_denied") return refusal("The sign-in was cancelled, or not allowed.");
  const code = /^[a-z_]{1,40}$/.test(error ?? "") ? ` (${error})` : "";
  return refusal(`The provider did not sign you in${code}.`);
}

const finish =
  (errand: Errand | null): Thunk<Promise<void>> =>
  async (dispatch, getState) => {
    if (!errand) {
      // The Back button leads here after a sign-in.
      if (getState().session.credentials) return goTo("/", { replace: true });
      throw refusal("This sign-in was not begun in this browser tab. Start again.");
    }
    const query = new URLSearchParams(here().search);
    const [code, state] = [query.get("code"), query.get("state")];
    if (!code || !state) throw providersRefusal(query.get("error"));
    const { secret, invitation, stay, next } = errand;
    const credentials = await link.call("auth.callback", { secret, state, code, invitation });
    rememberErrand(null);
    dispatch(signIn(credentials, stay));
    goTo(next, { replace: true });
  };

/** Where the provider sends the browser back to. */
export function CallbackScreen() {
  const dispatch = useAppDispatch();
  const [errand] = useState(recallErrand);
  const [fault, setFault] = useState<string>();
  const title = fault ? "The sign-in failed" : "Signing in";
  useTitle(title);
  useEffect(() => {
    dispatch(finish(errand)).catch((thrown) => setFault(asRefusal(thrown).message));
  }, [dispatch, errand]);
  return (
    <Entrance title={title}>
      {fault ? <WayBack fault={fault} href={errand?.from ?? "/login"} /> : <Placeholder />}
    </Entrance>
  );
}
