import { useState } from "react";
import { Link } from "wouter";
import { absolute } from "../address";
import { useMe } from "../auth/signIn";
import { useAction } from "../link/useAction";
import type { AccessLink, UserDetails } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { LoopbackNote } from "../ui/LoopbackNote";
import { Placeholder } from "../ui/Placeholder";
import { nameOf, UserName } from "../ui/UserName";
import { dateText } from "../ui/wording";
import { Marks } from "./parts";
import { admin, useChange } from "./queries";

/** A user, and all that an admin can do to them. */
export function UserCard({ id }: { id: string }) {
  const { currentData, error } = admin.useFoundUsersInfiniteQuery({ name: id });
  if (!currentData || error) return <Placeholder error={error} />;
  const user = currentData.pages[0]?.users.find((each) => each.id === id);
  if (!user) return <p className="card empty">This user has been deleted, or never existed.</p>;
  return (
    <section className="card padded stack" aria-label="User">
      <header>
        <div className="row" aria-live="polite">
          <h2>
            <UserName user={user} />
          </h2>
          <Marks user={user} />
        </div>
        <p className="note">
          Since {dateText(user.createdAt)} · {user.partner && <>Of {user.partner} · </>}
          <Link href={`/user/${id}`}>Profile</Link> · <code>{id}</code>
        </p>
      </header>
      <div className="row">
        <Switches user={user} />
        <Rename user={user} />
        {!user.guest && <Reset user={user} />}
      </div>
    </section>
  );
}

function Switches({ user }: { user: UserDetails }) {
  const [isOwn, name] = [useMe().id === user.id, nameOf(user)];
  const change = useChange();
  const { run } = useAction();
  const set = (procedure: "admin.mute" | "admin.ban" | "admin.promote", on: boolean) => () =>
    run(() => change(procedure, { user: user.id, on }));
  return (
    <>
      <button className="button" onClick={set("admin.mute", !user.muted)}>
        {user.muted ? "Unmute" : "Mute"}
      </button>
      {user.banned && (
        <button className="button" onClick={set("admin.ban", false)}>
          Lift the ban
        </button>
      )}
      {!user.banned && !user.admin && (
        <ConfirmButton
          question={`Ban ${name}?`}
          consequence={
            user.guest
              ? "They are logged out at once. A guest cannot log in again, even if you lift the ban."
              : "They are logged out at once, and cannot log in until an admin lifts the ban."
          }
          answer="Ban"
          onConfirm={set("admin.ban", true)}
        >
          Ban
        </ConfirmButton>
      )}
      {user.admin && !isOwn && (
        <button className="button" onClick={set("admin.promote", false)}>
          Demote
        </button>
      )}
      {!user.admin && !user.banned && !user.guest && (
        <ConfirmButton
          question={`Make ${name} an admin?`}
          consequence="They can then do all that you can, and that includes demoting you."
          answer="Promote"
          onConfirm={set("admin.promote", true)}
        >
          Promote
        </ConfirmButton>
      )}
    </>
  );
}

function Rename({ user }: { user: UserDetails }) {
  const change = useChange();
  const [isOpen, setOpen] = useState(false);

  async function rename(form: FormData) {
    await change("admin.rename", { user: user.id, username: String(form.get("username")) });
    setOpen(false);
  }

  return (
    <>
      <button className="button" onClick={() => setOpen(true)}>
        Rename
      </button>
      {isOpen && (
        <Dialog title={`Rename ${nameOf(user)}`} onClose={() => setOpen(false)}>
          <Form submit="Change the name" onSubmit={rename}>
            <TextField
              label="New name"
              name="username"
              required
              autoComplete="off"
              data-autofocus
              hint={!user.guest && "They must log in with the new name, so tell them."}
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}

function Reset({ user }: { user: UserDetails }) {
  const change = useChange();
  const { run } = useAction();
  const [made, setMade] = useState<AccessLink | null>(null);
  const id = user.resetLink;
  return (
    <>
      <button
        className="button"
        onClick={() => run(async () => setMade(await change("admin.reset", { user: user.id })))}
      >
        {id ? "Replace the reset link" : "Make a reset link"}
      </button>
      {id && (
        <button className="button" onClick={() => run(() => change("admin.withdraw", { id }))}>
          Withdraw the reset link
        </button>
      )}
      {made?.path && (
        <Dialog title={`A reset link for ${nameOf(user)}`} onClose={() => setMade(null)}>
          <p className="muted">
            Whoever opens it within a day can choose this account's password, once. Give it to
            nobody else.
          </p>
          <Copyable label="Reset link" text={absolute(made.path)} />
          <LoopbackNote />
        </Dialog>
      )}
    </>
  );
}
