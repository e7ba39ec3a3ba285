import { useState } from "react";
import { link } from "../link/link";
import { useCatalog } from "../link/queries";
import { toasted } from "../shell/toasts";
import { useAppDispatch, useAppSelector } from "../store";
import { Check, TextField } from "../ui/fields";
import { Form, repeatedPassword } from "../ui/Form";
import type { Admission } from "./admission";
import { NewPassword } from "./NewPassword";
import { ProviderButton } from "./ProviderButton";
import { signIn, upgraded } from "./signIn";

export const WAYS = {
  login: { tab: "Log in", submit: "Log in" },
  register: { tab: "Register", submit: "Create account" },
  guest: { tab: "Guest", submit: "Play as a guest" },
};
export type Way = keyof typeof WAYS;

/** Up to here, the server answers a name that is too long with its rule for names. */
const LONGEST_SENT = 256;

interface Props {
  way: Way;
  admission: Admission;
  autoFocus?: boolean;
}

/** A guest who registers here stays the same user. */
export function SignInForm({ way, admission, autoFocus }: Props) {
  const dispatch = useAppDispatch();
  const guest = useAppSelector((state) => state.session.credentials?.user);
  const provider = useCatalog()?.provider;
  const [stay, setStay] = useState(false);
  const { invitation } = admission;

  async function submit(form: FormData) {
    const username = String(form.get("username")).trim();
    if (way === "guest") return dispatch(signIn(await link.call("auth.guest", { username }), true));
    if (way === "login") {
      const password = String(form.get("password"));
      return dispatch(signIn(await link.call("auth.login", { username, password }), stay));
    }
    const wish = { username, password: repeatedPassword(form), invitation };
    if (!guest) return dispatch(signIn(await link.call("auth.register", wish), stay));
    dispatch(upgraded(await link.call("auth.upgrade", wish), stay));
    dispatch(toasted({ text: "Your account is ready, with all your games." }));
  }

  const hasForm = way !== "register" || admission.canRegister;
  const hasProvider = provider && (way !== "register" || admission.canRegisterAtProvider);
  // Where newcomers can only come through the provider, nearly everybody does.
  const providerLeads = admission.canRegisterAtProvider && !admission.canRegister;
  const providerButton = hasProvider && (
    <ProviderButton
      name={provider.name}
      invitation={invitation}
      stay={stay}
      leads={providerLeads}
    />
  );
  const stayCheck = (
    <Check label="Stay signed in" checked={stay} onChange={() => setStay((was) => !was)} />
  );
  return (
    <>
      {providerLeads && providerButton}
      {providerLeads && way === "login" && <p className="muted">Or log in with a password:</p>}
      {hasForm ? (
        <Form
          submit={WAYS[way].submit}
          onSubmit={submit}
          topic={way}
          fieldOf={{ taken: "username", wrong_password: "password", unauthorized: "password" }}
        >
          <TextField
            name="username"
            label={way === "guest" ? "Your name" : "Username"}
            defaultValue={guest?.username}
            autoComplete={way === "guest" ? "nickname" : "username"}
            autoCapitalize="none"
            spellCheck={false}
            maxLength={LONGEST_SENT}
            hint={way === "guest" ? "No account needed. Guests' games are not rated." : undefined}
            required
            autoFocus={autoFocus && !providerLeads}
          />
          {way === "login" && (
            <TextField
              name="password"
              type="password"
              label="Password"
              autoComplete="current-password"
              hint="If you have forgotten it, ask an admin for a link."
              required
            />
          )}
          {way === "register" && <NewPassword label="Password" />}
          {way !== "guest" && stayCheck}
        </Form>
      ) : (
        stayCheck
      )}
      {!providerLeads && providerButton}
    </>
  );
}
