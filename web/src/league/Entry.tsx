import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import type { League } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";

/** The viewer's own part in a league: joining, playing on, leaving. */
export function Entry({ league }: { league: League }) {
  const me = useMe();
  const { run, busy } = useAction();
  const ask = (procedure: string) => run(() => link.call(`league.${league.id}.${procedure}`));
  const mine = league.standings.find(({ user, withdrawn }) => user.id === me.id && !withdrawn);

  if (league.status === "waiting") {
    return (
      <button className="button" aria-busy={busy} onClick={() => ask(mine ? "withdraw" : "join")}>
        {mine ? "Leave the league" : "Join as a player"}
      </button>
    );
  }
  if (league.status === "finished" || !mine) return null;
  if (mine.played >= league.rounds * (league.standings.length - 1)) return null;
  return (
    <>
      {mine.game ? (
        <Link className="button primary" href={`/game/${mine.game}`}>
          Go to your game
        </Link>
      ) : mine.ready ? (
        <span className="muted">Waiting for your next opponent…</span>
      ) : (
        <button className="button primary" aria-busy={busy} onClick={() => ask("ready")}>
          Ready for the next game
        </button>
      )}
      <ConfirmButton
        question="Withdraw from the league?"
        consequence="You will lose the games that you have not finished."
        answer="Withdraw"
        onConfirm={() => ask("withdraw")}
      >
        Withdraw
      </ConfirmButton>
    </>
  );
}
