import { here } from "../address";
import { useCatalog } from "../link/queries";
import { useAdmission } from "./admission";
import { destination } from "./destination";
import { Entrance } from "./Entrance";
import { SignInCard } from "./SignInCard";

export function LoginScreen() {
  const guests = useCatalog()?.guests ?? false;
  const isInvited = useAdmission()?.invitation !== undefined;
  const asked = destination(here());
  const invitedTo = /^\/(game|league)\//.exec(asked)?.[1];

  function lead() {
    if (invitedTo) return `A ${invitedTo} is waiting for you. Say who you are.`;
    if (!isInvited) return "Board games with friends, computers and bots.";
    return asked.startsWith("/admin")
      ? "Make an account, or log in, to become this server's admin."
      : "You are invited to make an account here.";
  }

  return (
    <Entrance title="Hexzones" lead={lead()}>
      <SignInCard newcomer={invitedTo ? "guest" : "login"} guests={guests} />
    </Entrance>
  );
}
