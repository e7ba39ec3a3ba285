import { useMe } from "../auth/signIn";
import { useAction } from "../link/useAction";
import type { User } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { isComputer, nameOf } from "../ui/UserName";
import { useBlocks } from "./queries";

/** Blocks a user, or undoes that. With `named` it shows whom. */
export function BlockButton({ user, named }: { user: User; named?: boolean }) {
  const me = useMe();
  const blocks = useBlocks();
  const { run } = useAction();
  if (user.id === me.id || isComputer(user) || user.deleted || !blocks.users) return null;
  const name = named && <bdi>{user.username}</bdi>;
  if (blocks.has(user.id)) {
    return (
      <button
        className="button"
        aria-label={`Unblock ${nameOf(user)}`}
        onClick={() => run(() => blocks.change("auth.unblock", user.id))}
      >
        <span>Unblock {name}</span>
      </button>
    );
  }
  return (
    <ConfirmButton
      label={`Block ${nameOf(user)}`}
      question={`Block ${nameOf(user)}?`}
      consequence="There will be no challenge, quick match or chat between you. A game in progress goes on. You can undo this on your account page."
      answer="Block"
      onConfirm={() => run(() => blocks.change("auth.block", user.id))}
    >
      <span>Block {name}</span>
    </ConfirmButton>
  );
}
