import { Flag, Handshake } from "lucide-react";
import type { Look } from "../board/look";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import type { State } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { useCue } from "../ui/useCue";
import { useNow } from "../ui/useNow";
import { isComputer } from "../ui/UserName";
import { clockText, listed } from "../ui/wording";

interface Props {
  look: Look;
  state: State;
  seat: number | null;
  at: number;
}

const countdown = (ms: number) => clockText(ms).replace(/\.\d$/, "");

/** How a game that is not over stands, and what a player can do besides moving. */
export function Progress({ look, state, seat, at }: Props) {
  const names = state.players.map((player) => player.username);
  const seatsIn = names.map((_, each) => each).filter((each) => !state.out.includes(each));
  const isIn = seat !== null && seatsIn.includes(seat);
  const isPaused = state.status === "paused";
  const missing = seatsIn.filter((each) => !state.online[each]).map((each) => names[each]!);
  const claimTimes = state.claimAt.flatMap((time, each) =>
    time && each !== seat ? Date.parse(time) : [],
  );
  const now = Math.max(at, useNow(state.firstMove !== null || claimTimes.length ? 500 : null));
  const untilClaim = isIn && claimTimes.length ? Math.min(...claimTimes) - now : null;
  const offering = state.drawOffers.map((each) => names[each]!);
  const hasOffered = seat !== null && state.drawOffers.includes(seat);
  const isAsked = isIn && offering.length > 0 && !hasOffered;
  const wouldAbort = state.firstMove !== null;

  useCue("message", isAsked);

  const { run } = useAction();
  const ask = (procedure: string, kwargs = {}) =>
    run(() => link.call(`game.${state.id}.${procedure}`, kwargs));
  const draw = (accept: boolean) => ask("draw", { ply: state.ply, accept });
  const quit = isPaused ? "Quit" : wouldAbort ? "Abort" : "Resign";

  return (
    <section className="card padded stack status" aria-label="Game status">
      <div role="status">
        <h2 className={!isPaused && state.turn === seat ? "urgent" : undefined}>
          {isPaused
            ? "Paused"
            : state.turn === seat
              ? "Your turn"
              : `${names[state.turn!]} to move`}
        </h2>
        {missing.length > 0 ? (
          <p className="muted">Waiting for {listed(missing)} to come back.</p>
        ) : (
          <p className="muted">{look.progress?.(state.info, names)}</p>
        )}
        {look.scoreNote && <p className="note">{look.scoreNote(state.info, names)}</p>}
        {isAsked && <p className="offer">{listed(offering)} would agree to a draw.</p>}
      </div>
      {state.firstMove !== null && (
        <p className="muted">{countdown(state.firstMove - (now - at))} left for the first move.</p>
      )}
      {untilClaim !== null &&
        (untilClaim > 0 ? (
          <p className="muted">You can claim the win in {countdown(untilClaim)}.</p>
        ) : (
          <button className="button primary" onClick={() => ask("claim")}>
            Claim the win
          </button>
        ))}
      {isAsked && (
        <div className="row fill">
          <button className="button primary" onClick={() => draw(true)}>
            Accept draw
          </button>
          <button className="button" onClick={() => draw(false)}>
            Decline
          </button>
        </div>
      )}
      {isIn && (
        <div className="row fill">
          {!isPaused && !isAsked && !state.players.some(isComputer) && (
            <button className="button" disabled={hasOffered} onClick={() => draw(true)}>
              <Handshake /> {hasOffered ? "Draw offered" : "Offer draw"}
            </button>
          )}
          <ConfirmButton
            question={`${quit} this game?`}
            consequence={wouldAbort ? "It will not count." : "It will count as a loss."}
            answer={quit}
            onConfirm={() => ask("resign")}
          >
            <Flag /> {quit}
          </ConfirmButton>
        </div>
      )}
    </section>
  );
}
