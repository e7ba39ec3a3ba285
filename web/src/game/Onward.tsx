import { ArrowRight, Bell } from "lucide-react";
import { Link } from "wouter";
import { useAction } from "../link/useAction";
import { isFast } from "../lobby/clocks";
import { useWaitingGames } from "../lobby/ownGames";
import { nextAfter } from "../lobby/turns";
import type { State } from "../protocol";
import { ALL_KINDS } from "../push/push";
import { usePush } from "../push/usePush";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";

/** The ways not to sit and wait: another game, or a notification. A fast clock allows neither. */
export function Onward({ state, seat }: { state: State; seat: number }) {
  const { timeControl: clock, result } = state;
  const next = nextAfter(state.id, useWaitingGames());
  if (isFast(clock) && !result) return null;
  const isDone = !state.movers.includes(seat);
  return (
    <div className="row fill onward">
      {clock && !result && <NotifyMe />}
      {next && (
        <Link className={isDone ? "button primary" : "button"} href={`/game/${next.id}`}>
          Next game <ArrowRight />
        </Link>
      )}
    </div>
  );
}

function NotifyMe() {
  const dispatch = useAppDispatch();
  const { obstacle, kinds, choose } = usePush();
  const { run, busy } = useAction();
  async function turnOn() {
    await choose(ALL_KINDS);
    dispatch(toasted({ text: "Notifications are on. You can change them in your account." }));
  }
  if (obstacle || kinds?.length !== 0) return null;
  return (
    <button className="button" disabled={busy} onClick={() => run(turnOn)}>
      <Bell /> Notify me
    </button>
  );
}
