/** How this user gets in: a guest can make an account, and an account can change its password. */
import { useState } from "react";
import { Redirect } from "wouter";
import { here } from "../address";
import { useAdmission } from "../auth/admission";
import { CurrentPassword, NewPassword, Owner } from "../auth/NewPassword";
import { useMe } from "../auth/signIn";
import { SignInForm } from "../auth/SignInForm";
import { link } from "../link/link";
import { queries, useCatalog } from "../link/queries";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { Form, repeatedPassword } from "../ui/Form";
import { Placeholder } from "../ui/Placeholder";
import { Section } from "./Section";

export function SigningIn() {
  return useMe().guest ? <Upgrade /> : <Password />;
}

/** Where an invitation leads once somebody is signed in. Only a guest still has a use for it. */
export function Join() {
  return <Redirect to={useMe().guest ? `/account${here().hash}` : "/"} replace />;
}

export function Upgrade() {
  const admission = useAdmission();
  return (
    <Section title="Make an account">
      <p className="muted">
        A guest can play only in this browser. An account keeps your games, works on any device and
        can have a rating.
      </p>
      {!admission ? (
        <Placeholder />
      ) : admission.obstacle ? (
        <p>{admission.obstacle}</p>
      ) : (
        <SignInForm way="register" admission={admission} />
      )}
    </Section>
  );
}

function Password() {
  const dispatch = useAppDispatch();
  const { data: me, error } = queries.useMeQuery();
  const provider = useCatalog()?.provider;
  const [changes, setChanges] = useState(0);

  async function submit(form: FormData) {
    const old = String(form.get("old"));
    await link.call("auth.password", { old, new: repeatedPassword(form, "new") });
    setChanges((count) => count + 1);
    dispatch(toasted({ text: "Your password is changed, and you are logged out elsewhere." }));
  }

  return (
    <Section title="Password">
      {!me ? (
        <Placeholder error={error} />
      ) : me.passwordless ? (
        <p>You sign in with {provider?.name ?? "a provider"}, so you have no password here.</p>
      ) : (
        <Form key={changes} submit="Change password" onSubmit={submit}>
          <p className="muted">Changing it logs you out in every other browser and program.</p>
          <Owner username={me.username} />
          <CurrentPassword name="old" label="Current password" />
          <NewPassword name="new" label="New password" />
        </Form>
      )}
    </Section>
  );
}
