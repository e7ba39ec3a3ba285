import { useState } from "react";
import { CurrentPassword, Owner } from "../auth/NewPassword";
import { leave, useMe } from "../auth/signIn";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { Placeholder } from "../ui/Placeholder";
import { Section } from "./Section";

const WORD = "delete";

export function Deletion() {
  const [asking, setAsking] = useState(false);
  const what = useMe().guest ? "guest profile" : "account";
  return (
    <Section title={`Delete your ${what}`}>
      <p className="muted">
        You resign your running games and leave your leagues. Your name and your chat are removed
        for everyone. Your opponents keep their games, against “Deleted user”.
      </p>
      <div className="row">
        <button className="button" onClick={() => setAsking(true)}>
          Delete my {what}…
        </button>
      </div>
      {asking && (
        <Dialog title={`Delete your ${what}?`} onClose={() => setAsking(false)}>
          <p className="muted">
            This cannot be undone. If you want to keep your games, download them first.
          </p>
          <Confirmation what={what} />
        </Dialog>
      )}
    </Section>
  );
}

/** Whoever has no password types a word instead, so that no stray tap can do it. */
function Confirmation({ what }: { what: string }) {
  const dispatch = useAppDispatch();
  const { data: me, error } = queries.useMeQuery();
  if (!me) return <Placeholder error={error} />;
  const hasPassword = !me.guest && !me.passwordless;

  async function submit(form: FormData) {
    if (!hasPassword && String(form.get("word")).trim().toLowerCase() !== WORD) {
      throw { reason: "invalid", field: "word", message: `Type the word “${WORD}”.` };
    }
    await link.call("auth.delete", hasPassword ? { password: String(form.get("password")) } : {});
    dispatch(leave());
    dispatch(toasted({ text: `Your ${what} is deleted.` }));
  }

  return (
    <Form submit="Delete for good" danger onSubmit={submit}>
      {hasPassword ? (
        <>
          <Owner username={me.username} />
          <CurrentPassword name="password" label="Your password" autoFocus data-autofocus />
        </>
      ) : (
        <TextField
          name="word"
          label={`Type “${WORD}” to confirm`}
          autoComplete="off"
          autoCapitalize="none"
          autoFocus
          data-autofocus
        />
      )}
    </Form>
  );
}
