import { useState } from "react";
import { Segments } from "../ui/fields";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { useAdmission } from "./admission";
import { knowsAccount } from "./remembered";
import { SignInForm, WAYS, type Way } from "./SignInForm";

/** `newcomer` is the way that it opens on, unless an account has been used in this browser. */
export function SignInCard({ newcomer, guests }: { newcomer: Way; guests: boolean }) {
  const admission = useAdmission();
  const isInvited = admission?.invitation !== undefined;
  const isOpen = {
    login: true,
    register: admission?.canRegister || (isInvited && admission.canRegisterAtProvider),
    guest: guests,
  };
  const ways = (Object.keys(WAYS) as Way[]).filter((each) => isOpen[each]);
  const [chosen, setWay] = useState<Way>();
  const wanted = chosen ?? (isInvited ? "register" : knowsAccount() ? "login" : newcomer);
  const way = isOpen[wanted] ? wanted : "login";
  useTitle(WAYS[way].tab);
  if (!admission) return <Placeholder />;

  return (
    <div className="card padded stack">
      {admission.obstacle && <p className="muted">{admission.obstacle}</p>}
      {ways.length > 1 && (
        <Segments
          label="How to sign in"
          hideLabel
          value={way}
          onChange={setWay}
          choices={ways.map((each) => [each, WAYS[each].tab])}
        />
      )}
      <SignInForm way={way} admission={admission} autoFocus />
    </div>
  );
}
