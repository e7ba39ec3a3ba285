import { useEffect } from "react";
import { useMe } from "../auth/signIn";
import { useAction } from "../link/useAction";
import type { League, Standing } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { playsOn, whyNotJoin } from "./outlook";
import { Readiness } from "./Readiness";
import type { Ask } from "./useLeague";

const COST_OF_LEAVING = {
  round_robin: "You will lose the games that you have not finished.",
  swiss: "You will lose a game that you have not finished, and play no more rounds.",
  knockout: "You will lose your match, and be out.",
  arena: "You will lose a game that you have not finished. To take a break, pause instead.",
};

interface Props {
  league: League;
  ask: Ask;
}

/** For someone who is not in the league. */
export function JoinButton({ league, ask, isMain }: Props & { isMain: boolean }) {
  const me = useMe();
  const { run, busy } = useAction();
  if (whyNotJoin(league, me)) return null;
  return (
    <button
      className={isMain ? "button primary" : "button"}
      aria-busy={busy}
      onClick={() => run(() => ask("join"))}
    >
      Join as a player
    </button>
  );
}

/** An entrant's own part in a league: playing on, resting, leaving. */
export function Entry({ league, mine, now, ask }: Props & { mine: Standing; now: number }) {
  const { run, busy } = useAction();
  const { format, status, round, totalRounds } = league;
  const goesOn = playsOn(league, mine, now);
  const isPaused = format === "arena" && mine.resting;

  // To be on this page is to be ready. Only a round robin lets entrants take their time.
  const isAutomatic = format !== "round_robin";
  const isDue =
    isAutomatic && status === "running" && goesOn && !isPaused && !mine.game && !mine.ready;
  useEffect(() => {
    if (!isDue) return;
    const ready = () => void (document.hidden || ask("ready").catch(() => {}));
    ready();
    document.addEventListener("visibilitychange", ready);
    return () => document.removeEventListener("visibilitychange", ready);
  }, [isDue, ask]);

  if (!goesOn) return null;
  const mayRest =
    format === "arena"
      ? status === "running" || mine.resting
      : format === "swiss" && (status === "waiting" || round < totalRounds);
  const restText =
    format === "arena"
      ? ["Pause my games", "Return to play"]
      : [`Sit out round ${round + 1}`, `Play round ${round + 1}`];
  return (
    <>
      {status === "running" && !isPaused && <Readiness mine={mine} onReady={() => ask("ready")} />}
      {mayRest && (
        <button
          className={isPaused ? "button primary" : "button"}
          aria-busy={busy}
          onClick={() => run(() => ask("rest", { resting: !mine.resting }))}
        >
          {restText[Number(mine.resting)]}
        </button>
      )}
      {status === "waiting" ? (
        // If the league has just started, leaving it would lose games, with no question asked.
        <button className="button" onClick={() => run(() => ask("withdraw", { ifWaiting: true }))}>
          Leave the league
        </button>
      ) : (
        <ConfirmButton
          question="Withdraw from the league?"
          consequence={COST_OF_LEAVING[format]}
          answer="Withdraw"
          onConfirm={() => run(() => ask("withdraw"))}
        >
          Withdraw
        </ConfirmButton>
      )}
    </>
  );
}
