import { Repeat } from "lucide-react";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import { useAppDispatch, useAppSelector } from "../store";
import { goToGame } from "./notices";
import { rematchAsked, rematchWithdrawn } from "./pairing";

export function Rematch({ id }: { id: string }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const asking = useAppSelector((state) => state.pairing.rematches[id]);
  const hasAsked = asking?.includes(me.id);
  const { run, busy } = useAction();

  async function ask() {
    const { game } = await link.call<{ game: string | null }>("lobby.rematch", { id });
    if (game) goToGame(game);
    else dispatch(rematchAsked({ game: id, by: me.id }));
  }

  async function withdraw() {
    await link.call("lobby.leave", { id });
    dispatch(rematchWithdrawn({ game: id, by: me.id }));
  }

  return (
    <button
      className={hasAsked ? "button large" : "button primary large"}
      aria-busy={busy}
      onClick={() => run(hasAsked ? withdraw : ask)}
    >
      <Repeat />
      <span aria-live="polite">
        {hasAsked ? "Withdraw rematch offer" : asking?.length ? "Accept the rematch" : "Rematch"}
      </span>
    </button>
  );
}
