import { useState } from "react";
import { link } from "../link/link";
import { useCatalog } from "../link/queries";
import { useAppDispatch } from "../store";
import { Check, Segments, TextField } from "../ui/fields";
import { Form, repeatedPassword } from "../ui/Form";
import { useTitle } from "../ui/useTitle";
import { knowsAccount } from "./remembered";
import { signIn } from "./signIn";

const WAYS = {
  login: { tab: "Log in", submit: "Log in" },
  register: { tab: "Register", submit: "Create account" },
  guest: { tab: "Guest", submit: "Play as a guest" },
};
type Way = keyof typeof WAYS;

/** Up to here, the server answers a name that is too long with its rule for names. */
const LONGEST_SENT = 256;

/** `newcomer` is the way that it opens on, unless an account has been used in this browser. */
export function SignInCard({ newcomer, guests }: { newcomer: Way; guests: boolean }) {
  const dispatch = useAppDispatch();
  const catalog = useCatalog();
  const ways = (Object.keys(WAYS) as Way[]).filter((each) => guests || each !== "guest");
  const [chosen, setWay] = useState<Way>(() => (knowsAccount() ? "login" : newcomer));
  const way = ways.includes(chosen) ? chosen : "login";
  useTitle(WAYS[way].tab);

  async function submit(form: FormData) {
    const username = String(form.get("username")).trim();
    const password = way === "register" ? repeatedPassword(form) : form.get("password");
    const kwargs = way === "guest" ? { username } : { username, password };
    dispatch(signIn(await link.call(`auth.${way}`, kwargs), form.has("stay")));
  }

  return (
    <div className="card padded stack">
      <Segments
        label="How to sign in"
        hideLabel
        value={way}
        onChange={setWay}
        choices={ways.map((each) => [each, WAYS[each].tab])}
      />
      <Form
        submit={WAYS[way].submit}
        onSubmit={submit}
        topic={way}
        fieldOf={{ taken: "username", wrong_password: "password", unauthorized: "password" }}
      >
        <TextField
          name="username"
          label={way === "guest" ? "Your name" : "Username"}
          autoComplete={way === "guest" ? "nickname" : "username"}
          autoCapitalize="none"
          spellCheck={false}
          maxLength={LONGEST_SENT}
          hint={way === "guest" ? "No account needed. Guests' games are not rated." : undefined}
          required
          autoFocus
        />
        {way !== "guest" && (
          <TextField
            name="password"
            type="password"
            label="Password"
            autoComplete={way === "login" ? "current-password" : "new-password"}
            hint={way === "register" && catalog && `At least ${catalog.minPassword} characters.`}
            required
          />
        )}
        {way === "register" && (
          <TextField
            name="again"
            type="password"
            label="Password again"
            autoComplete="new-password"
            required
          />
        )}
        {way !== "guest" && <Check name="stay" label="Stay signed in" />}
      </Form>
    </div>
  );
}
