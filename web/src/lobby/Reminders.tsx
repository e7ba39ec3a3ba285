import { Link, useLocation } from "wouter";
import { useMe } from "../auth/signIn";
import { useKinds } from "../link/queries";
import { useAction } from "../link/useAction";
import { ChallengeReminder } from "../people/Challenges";
import { useAppDispatch, useAppSelector } from "../store";
import { spendClick } from "../ui/doubleClick";
import { currentSeek } from "./pairing";
import { changeSeek, withdrawOffer } from "./pending";

/** What could start a game at any moment, on the screens that do not show it themselves. */
export function Reminders() {
  const dispatch = useAppDispatch();
  const me = useMe();
  const kinds = useKinds();
  const [path] = useLocation();
  const { run } = useAction();
  const seek = useAppSelector(currentSeek);
  const offer = useAppSelector(({ pairing }) =>
    pairing.pending.rematches.find(
      ({ game, by }) => by.includes(me.id) && path !== `/game/${game}`,
    ),
  );
  function cancel() {
    spendClick();
    dispatch(changeSeek(null));
  }
  return (
    <>
      <ChallengeReminder />
      {seek && path !== "/" && (
        <p className="toast">
          <span>Looking for an opponent at {kinds(seek.kind).title}.</span>
          <button onClick={cancel}>Cancel</button>
        </p>
      )}
      {offer && (
        <p className="toast">
          <span>
            You have offered <Link href={`/game/${offer.game}`}>a rematch</Link>.
          </span>
          <button onClick={() => run(() => dispatch(withdrawOffer(offer.game)))}>Withdraw</button>
        </p>
      )}
    </>
  );
}
