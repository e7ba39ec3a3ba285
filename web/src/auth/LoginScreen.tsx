import { useState } from "react";
import { here } from "../address";
import { link } from "../link/link";
import { useCatalog } from "../link/queries";
import type { Credentials } from "../protocol";
import { Logo } from "../shell/Logo";
import { useAppDispatch } from "../store";
import { Check, Segments, TextField } from "../ui/fields";
import { Form, repeatedPassword } from "../ui/Form";
import { useTitle } from "../ui/useTitle";
import { destination } from "./destination";
import { signIn } from "./signIn";

const WAYS = {
  login: { tab: "Log in", submit: "Log in" },
  register: { tab: "Register", submit: "Create account" },
  guest: { tab: "Guest", submit: "Play as a guest" },
};
type Way = keyof typeof WAYS;

export function LoginScreen() {
  const dispatch = useAppDispatch();
  const catalog = useCatalog();
  const asked = destination(here());
  const invited = asked.startsWith("/game/");
  const guests = catalog?.guests ?? true;
  const [chosen, setWay] = useState<Way>(/^\/(game|league)\//.test(asked) ? "guest" : "login");
  const way = chosen === "guest" && !guests ? "login" : chosen;
  useTitle(WAYS[way].tab);

  async function submit(form: FormData) {
    const username = String(form.get("username")).trim();
    const password = way === "register" ? repeatedPassword(form) : form.get("password");
    const kwargs = way === "guest" ? { username } : { username, password };
    dispatch(signIn(await link.call<Credentials>(`auth.${way}`, kwargs), form.has("stay")));
  }

  return (
    <main className="login">
      <header>
        <Logo />
        <h1>Hexzones</h1>
        <p className="muted">
          {invited
            ? "A game is waiting for you. Say who you are."
            : "Board games with friends, computers and bots."}
        </p>
      </header>
      <div className="card padded stack">
        <Segments
          label="How to sign in"
          hideLabel
          value={way}
          onChange={setWay}
          choices={(Object.keys(WAYS) as Way[])
            .filter((each) => guests || each !== "guest")
            .map((each) => [each, WAYS[each].tab])}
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
    </main>
  );
}
