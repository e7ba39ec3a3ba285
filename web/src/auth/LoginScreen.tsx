import { here } from "../address";
import { useCatalog } from "../link/queries";
import { Logo } from "../shell/Logo";
import { destination } from "./destination";
import { SignInCard } from "./SignInCard";

export function LoginScreen() {
  const guests = useCatalog()?.guests ?? true;
  const asked = destination(here());
  const invited = asked.startsWith("/game/");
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
      <SignInCard newcomer={/^\/(game|league)\//.test(asked) ? "guest" : "login"} guests={guests} />
    </main>
  );
}
