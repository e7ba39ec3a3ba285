import { changeMe, useMe } from "../auth/signIn";
import { link } from "../link/link";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { Section } from "./Section";

/** Only an admin changes an account's name. */
export function GuestName() {
  const dispatch = useAppDispatch();
  const me = useMe();

  async function submit(form: FormData) {
    const user = await link.call("auth.rename", { username: String(form.get("username")) });
    dispatch(changeMe(user));
    dispatch(toasted({ text: `Your name is now ${user.username}.` }));
  }

  if (!me.guest) return null;
  return (
    <Section title="Your name as a guest">
      <Form submit="Change name" onSubmit={submit}>
        <TextField
          name="username"
          label="Guest name"
          defaultValue={me.username}
          autoComplete="nickname"
          autoCapitalize="none"
          spellCheck={false}
          hint="It changes in your past games too."
          required
        />
      </Form>
    </Section>
  );
}
