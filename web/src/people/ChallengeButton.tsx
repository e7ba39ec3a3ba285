import { useState } from "react";
import { useMe } from "../auth/signIn";
import { useCatalog } from "../link/queries";
import { NewGameDialog } from "../lobby/NewGameDialog";
import { inLobbyOrder } from "../looks";
import type { User } from "../protocol";
import { useAppSelector } from "../store";
import { isComputer, nameOf } from "../ui/UserName";
import { useBlocks } from "./queries";

export function ChallengeButton({ user, onPress }: { user: User; onPress(user: User): void }) {
  const me = useMe();
  const blocks = useBlocks();
  if (user.id === me.id || isComputer(user) || user.deleted) return null;
  if (blocks.has(user.id)) return <span className="tag">Blocked</span>;
  return (
    <button
      className="button soft"
      aria-label={`Challenge ${nameOf(user)}`}
      onClick={() => onPress(user)}
    >
      Challenge
    </button>
  );
}

/** The dialog is apart from its button, so that it outlasts a list that changes. */
export function useChallengeDialog() {
  const [rival, setRival] = useState<User | null>(null);
  const games = inLobbyOrder(useCatalog()?.games ?? []).filter(({ seats }) => seats === 2);
  const preferred = useAppSelector((state) => state.preferences.game);
  const game = games.find(({ kind }) => kind === preferred) ?? games[0];
  const dialog = rival && game && (
    <NewGameDialog
      plan={{ opponent: "friend", game, rival }}
      games={games}
      onClose={() => setRival(null)}
    />
  );
  return { dialog, open: setRival };
}
