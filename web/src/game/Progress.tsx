import { useState } from "react";
import type { Look } from "../board/look";
import type { State } from "../protocol";
import { useCue } from "../ui/useCue";
import { useNow } from "../ui/useNow";
import { countdownText, listed } from "../ui/wording";
import { Choices } from "./Choices";
import type { Reading } from "./games";
import type { LoggedMove } from "./log";
import { useTakeback } from "./takebacks";
import { awaited } from "./verdict";

interface Props {
  look: Look;
  state: State;
  /** The server's ply, which the board may not have reached yet. */
  latestPly: number;
  /** What led to `state`. */
  last?: LoggedMove;
  seat: number | null;
  reading: Reading;
}

/** How a game that is not over stands, and what a player can do besides moving. */
export function Progress({
  look,
  state,
  latestPly,
  last,
  seat,
  reading: { at, doubtedAt },
}: Props) {
  const names = state.players.map((player) => player.username);
  const missing = names.filter((_, each) => !state.online[each] && !state.out.includes(each));
  const may = seat === null ? [] : (state.may[seat] ?? []);
  const isPaused = state.status === "paused";
  const claimTimes = state.claimAt.flatMap((time, each) =>
    time && each !== seat && may.includes("claim") ? Date.parse(time) : [],
  );
  const ticking = useNow(state.firstMove !== null || claimTimes.length ? 500 : null);
  const now = Math.max(at, doubtedAt ?? ticking);
  const untilClaim = Math.min(...claimTimes) - now;
  const claim = claimWords(may.includes("abort"), names.length - state.out.length);
  const hasOffered = seat !== null && state.drawOffers.includes(seat);
  const isAsked = may.includes("draw") && state.drawOffers.length > 0 && !hasOffered;
  // The countdown's line stays to the end of that turn, or a phone's buttons would move with it.
  const [countedIn, setCountedIn] = useState<number | null>(null);
  const counting = state.firstMove !== null || countedIn === state.turn ? state.turn : null;
  if (counting !== countedIn) setCountedIn(counting);
  const wasDeclined = useDeclined(hasOffered, state);
  const takeback = useTakeback(state, seat, last);

  useCue("message", isAsked || wasDeclined || takeback.isAsked || takeback.wasDeclined);

  const offering = state.drawOffers.map((each) => names[each]!);
  const ofDraw = isAsked
    ? `${listed(offering)} ${offering.length > 1 ? "offer" : "offers"} a draw.`
    : wasDeclined && "Your draw offer was declined.";
  const news = isAsked && !takeback.isAsked ? ofDraw : takeback.news || ofDraw;
  return (
    <section className="card padded stack status" aria-label="Game status">
      <div role="status">
        <h2 className={!isPaused && state.turn === seat ? "urgent" : undefined}>
          {isPaused ? "Paused" : state.turn === seat ? "Your turn" : awaited(state)}
        </h2>
        {missing.length > 0 && (isPaused || claimTimes.length > 0) ? (
          <p className="muted">Waiting for {listed(missing)} to come back.</p>
        ) : (
          <p className="muted progress">{look.progress?.(state.info, names)}</p>
        )}
        {news && <p className="offer">{news}</p>}
      </div>
      {seat === null && <p className="note">You are watching. Only the players move and chat.</p>}
      {doubtedAt !== null && state.clock && (
        <p className="note">
          The clocks show their last known times. If the server is down, nobody is charged.
        </p>
      )}
      {counting !== null && (
        <p className={state.firstMove === null ? "note spent" : "note"}>
          {countdownText((state.firstMove ?? 0) - (now - at))} left for the first move, or the game
          is aborted.
        </p>
      )}
      {untilClaim > 0 && untilClaim < Infinity && !may.includes("abort") && (
        <p className="note">
          You can {claim.toLowerCase()} in {countdownText(untilClaim)}.
        </p>
      )}
      <Choices
        {...{ state, may, hasOffered, isAsked, takeback }}
        ply={latestPly}
        claim={untilClaim <= 0 ? claim : null}
      />
    </section>
  );
}

function claimWords(aborts: boolean, seatsIn: number): string {
  if (aborts) return "Stop waiting and abort";
  return seatsIn > 2 ? "Play on without them" : "Claim the win";
}

/** Whether the viewer's offer was just turned down. It stays true through the next move. */
function useDeclined(hasOffered: boolean, { ply, out }: State): boolean {
  const [offer, setOffer] = useState<{ out: number; declinedAt?: number } | null>(null);
  const isOpen = offer !== null && offer.declinedAt === undefined;
  if (hasOffered && !isOpen) setOffer({ out: out.length });
  // Offers also lapse when a player drops out.
  if (!hasOffered && isOpen)
    setOffer(offer.out === out.length ? { ...offer, declinedAt: ply } : null);
  return offer?.declinedAt !== undefined && ply <= offer.declinedAt + 1;
}
