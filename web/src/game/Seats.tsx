import { isCounted, seatName, type Look } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import type { Scene, State } from "../protocol";
import { SeatRating } from "../ratings/SeatRating";
import { useCue } from "../ui/useCue";
import { useNow } from "../ui/useNow";
import { UserName } from "../ui/UserName";
import { clockText, scoresText } from "../ui/wording";
import type { Reading } from "./games";

const LOW_TIME_MS = 10_000;

interface Props {
  look: Look;
  state: State;
  scene: Scene;
  seat: number | null;
  reading: Reading;
  /** Whether `state` is held back, so that the clock that runs is not its mover's. */
  isBehind: boolean;
}

export function Seats({ look, state, scene, seat: mine, reading, isBehind }: Props) {
  const isOver = state.status === "over";
  const showsScores =
    isCounted(scene.info) &&
    (look.showsScores || (!isOver && scene.scores.some((score) => score !== 0)));
  return (
    <ul className="seats" aria-label="Players">
      {state.players.map((user, seat) => {
        const isOnTurn = !isOver && state.movers.includes(seat);
        const isOut = !isOver && state.out.includes(seat);
        const isMarked = isOnTurn || state.result?.winner === seat;
        return (
          <li key={seat} className={isOut ? "card out" : "card"} aria-current={isMarked}>
            <SeatMark look={look} seat={seat} />
            <span className="who">
              <UserName user={user} linked />
              {state.rated && <SeatRating user={user} state={state} />}
            </span>
            {showsScores && (
              <b className="score">
                <span className="unseen">Score </span>
                {scoresText([scene.scores[seat] ?? 0])}
              </b>
            )}
            <span className="detail">
              {seat === mine && <b>You</b>}
              <span className={look.Detail ? "unseen" : undefined}>{seatName(look, seat)}</span>
              {look.Detail && <look.Detail info={scene.info} seat={seat} />}
              {look.seatFacts?.(scene.info, seat).map((fact) => (
                <span key={fact} className="fact">
                  {fact}
                </span>
              ))}
              {isOut && <span>Out</span>}
              {!isOver && !isOut && !state.online[seat] && <span className="fault">Offline</span>}
            </span>
            {state.clock && (
              <Clock
                isMine={seat === mine}
                left={state.clock[seat] ?? 0}
                running={isOnTurn && state.firstMove === null && !isBehind ? reading : null}
              />
            )}
            {look.scoreParts && (
              <small className="parts">{look.scoreParts(scene.info, seat)}</small>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Clock(props: { left: number; running: Reading | null; isMine: boolean }) {
  const { left, running } = props;
  const isTicking = running?.doubtedAt === null;
  const now = useNow(isTicking ? 100 : null);
  const ms = left - (running ? Math.max(0, (running.doubtedAt ?? now) - running.at) : 0);
  const isLow = ms < LOW_TIME_MS;
  const state = isTicking ? (isLow ? " running low" : " running") : running ? " unknown" : "";
  useCue("hurry", props.isMine && isLow);
  return (
    <span className={`clock${state}`} role="timer">
      {clockText(ms)}
    </span>
  );
}
