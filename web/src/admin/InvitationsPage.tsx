import { useState } from "react";
import { absolute } from "../address";
import { Section } from "../account/Section";
import { useCatalog } from "../link/queries";
import { useAction } from "../link/useAction";
import type { AccessLink } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Copyable } from "../ui/Copyable";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { LoopbackNote } from "../ui/LoopbackNote";
import { Placeholder } from "../ui/Placeholder";
import { Moment } from "./parts";
import { admin, useChange } from "./queries";

const COUNT = { type: "number", min: 1, required: true };

export function InvitationsPage() {
  const { data, error } = admin.useInvitationsQuery();
  const change = useChange();
  const catalog = useCatalog();
  const [note, setNote] = useState("");
  if (!data || error) return <Placeholder error={error} />;

  async function invite(form: FormData) {
    const [uses, days] = [Number(form.get("uses")), Number(form.get("days"))];
    await change("admin.invite", { note, uses, days });
    setNote("");
  }

  return (
    <>
      <Section title="A new invitation">
        {catalog &&
          ![catalog.registration, catalog.provider?.registration].includes("invitation") && (
            <p className="muted">
              Registration is {catalog.registration} here, so an invitation makes no difference
              until the server runs with <code>HEXZONES_REGISTRATION=invitation</code>.
            </p>
          )}
        <Form submit="Make the link" onSubmit={invite}>
          <TextField
            label="Note"
            name="note"
            hint="Whom it is for. Only admins see this."
            autoComplete="off"
            value={note}
            onChange={(event) => setNote(event.target.value)}
          />
          <div className="pairs">
            <TextField label="People" name="uses" defaultValue={1} max={1000} {...COUNT} />
            <TextField label="Days" name="days" defaultValue={7} max={365} {...COUNT} />
          </div>
        </Form>
      </Section>
      {data.links.length > 0 && (
        <>
          <ul className="stack" aria-label="Invitations">
            {data.links.map((each) => (
              <Invitation key={each.id} {...each} />
            ))}
          </ul>
          {data.links.some(({ used, uses }) => used < uses) && <LoopbackNote />}
        </>
      )}
    </>
  );
}

function Invitation({ id, path, note, uses, used, expiresAt }: AccessLink) {
  const change = useChange();
  const { run } = useAction();
  return (
    <li className="card padded stack">
      <div className="spread">
        <div>
          <h2 dir="auto">{note || "Invitation"}</h2>
          <p className="note">
            Used by {used} of {uses} · Until <Moment at={expiresAt} />
          </p>
        </div>
        <ConfirmButton
          question="Withdraw this invitation?"
          consequence="Its link stops working. Accounts that were made with it stay."
          answer="Withdraw"
          onConfirm={() => run(() => change("admin.withdraw", { id }))}
        >
          Withdraw
        </ConfirmButton>
      </div>
      {path && used < uses && <Copyable label="Invitation link" text={absolute(path)} />}
    </li>
  );
}
