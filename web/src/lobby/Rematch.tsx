import { Repeat } from "lucide-react";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import { useAppDispatch, useAppSelector } from "../store";
import { goToGame } from "./notices";
import { refreshPending, withdrawOffer } from "./pending";

export function Rematch({ id }: { id: string }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const offer = useAppSelector(({ pairing }) =>
    pairing.pending.rematches.find(({ game }) => game === id),
  );
  const hasAsked = offer?.by.includes(me.id);
  const { run, busy } = useAction();

  async function ask() {
    const { game } = await link.call("lobby.rematch", { id });
    if (game) goToGame(game);
    else await dispatch(refreshPending());
  }

  return (
    <button
      className={hasAsked ? "button large rematch" : "button primary large rematch"}
      aria-busy={busy}
      onClick={() => run(hasAsked ? () => dispatch(withdrawOffer(id)) : ask)}
    >
      <Repeat />
      <span aria-live="polite">
        {hasAsked ? "Withdraw rematch offer" : offer ? "Accept the rematch" : "Rematch"}
      </span>
    </button>
  );
}
