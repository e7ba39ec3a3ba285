import { skipToken } from "@reduxjs/toolkit/query";
import { goTo } from "../address";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { asRefusal } from "../link/refusal";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { Check } from "../ui/fields";
import { Form, repeatedPassword } from "../ui/Form";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { useLinkCode } from "./admission";
import { Entrance, WayBack } from "./Entrance";
import { NewPassword, Owner } from "./NewPassword";
import { signIn } from "./signIn";

const TITLE = "New password";
const NO_LINK = "This is not a link to reset a password. Check that all of it was copied.";

/** Where an admin's reset link leads, whoever is signed in. */
export function ResetScreen() {
  const dispatch = useAppDispatch();
  const code = useLinkCode();
  const { currentData: preview, error } = queries.useLinkQuery(code ?? skipToken);
  useTitle(TITLE);

  if (!code || !preview?.user) {
    const fault = error ? asRefusal(error).message : (!code || preview) && NO_LINK;
    return (
      <Entrance title={TITLE}>
        {fault ? <WayBack fault={fault} href="/" /> : <Placeholder />}
      </Entrance>
    );
  }

  const submit = async (form: FormData) => {
    const credentials = await link.call("auth.reset", { code, password: repeatedPassword(form) });
    dispatch(signIn(credentials, form.has("stay")));
    goTo("/", { replace: true });
    dispatch(toasted({ text: "Your new password is set." }));
  };
  const { username } = preview.user;
  return (
    <Entrance
      title={TITLE}
      lead={
        <>
          For <bdi>{username}</bdi>, who will be logged out everywhere else.
        </>
      }
    >
      <div className="card padded">
        <Form submit="Set password" onSubmit={submit}>
          <Owner username={username} />
          <NewPassword label="New password" />
          <Check name="stay" label="Stay signed in" />
        </Form>
      </div>
    </Entrance>
  );
}
