import { here } from "../address";
import { useCatalog } from "../link/queries";
import { Logo } from "../shell/Logo";
import { destination } from "./destination";
import { SignInCard } from "./SignInCard";

export function LoginScreen() {
  const guests = useCatalog()?.guests ?? true;
  const asked = destination(here());
  const invitedTo = /^\/(game|league)\//.exec(asked)?.[1];
  return (
    <main className="login">
      <header>
        <Logo />
        <h1>Hexzones</h1>
        <p className="muted">
          {invitedTo
            ? `A ${invitedTo} is waiting for you. Say who you are.`
            : "Board games with friends, computers and bots."}
        </p>
      </header>
      <SignInCard newcomer={invitedTo ? "guest" : "login"} guests={guests} />
    </main>
  );
}
