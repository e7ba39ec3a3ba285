import { useMe } from "../auth/signIn";
import { useAction } from "../link/useAction";
import type { League } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { ownRow } from "./ownRow";
import { Readiness } from "./Readiness";
import type { Ask } from "./useLeague";

/** The viewer's own part in a league: joining, playing on, leaving. */
export function Entry({ league, ask }: { league: League; ask: Ask }) {
  const me = useMe();
  const { run, busy } = useAction();
  const mine = ownRow(league, me.id);

  if (league.status === "waiting") {
    // If the league has just started, leaving it would lose every game, with no question asked.
    const toggle = () => (mine ? ask("withdraw", { ifWaiting: true }) : ask("join"));
    return (
      <button className="button" aria-busy={busy} onClick={() => run(toggle)}>
        {mine ? "Leave the league" : "Join as a player"}
      </button>
    );
  }
  if (!mine || (!mine.game && mine.pending === 0)) return null;
  return (
    <>
      <Readiness mine={mine} onReady={() => ask("ready")} />
      <ConfirmButton
        question="Withdraw from the league?"
        consequence="You will lose the games that you have not finished."
        answer="Withdraw"
        onConfirm={() => run(() => ask("withdraw"))}
      >
        Withdraw
      </ConfirmButton>
    </>
  );
}
