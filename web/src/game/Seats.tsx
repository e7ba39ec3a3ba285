import { seatName, type Look } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import type { Scene, State } from "../protocol";
import { SeatRating } from "../ratings/SeatRating";
import { useCue } from "../ui/useCue";
import { useNow } from "../ui/useNow";
import { UserName } from "../ui/UserName";
import { clockText } from "../ui/wording";

const LOW_TIME_MS = 10_000;

interface Props {
  look: Look;
  state: State;
  scene: Scene;
  seat: number | null;
  /** When the state's clocks were read. */
  at: number;
}

export function Seats({ look, state, scene, seat: mine, at }: Props) {
  const isOver = state.status === "over";
  const showsScores = look.showsScores || (!isOver && scene.scores.some((score) => score !== 0));
  return (
    <ul className="seats" aria-label="Players">
      {state.players.map((user, seat) => {
        const isOnTurn = !isOver && state.turn === seat;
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
                {scene.scores[seat]}
              </b>
            )}
            <span className="detail">
              {seat === mine && <b>You</b>}
              <span className={look.Detail ? "unseen" : undefined}>{seatName(look, seat)}</span>
              {look.Detail && <look.Detail info={scene.info} seat={seat} />}
              {isOut && <span>Out</span>}
              {!isOver && !isOut && !state.online[seat] && <span className="fault">Offline</span>}
            </span>
            {state.clock && (
              <Clock
                isMine={seat === mine}
                left={state.clock[seat] ?? 0}
                runningSince={isOnTurn && state.firstMove === null ? at : null}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}

function Clock(props: { left: number; runningSince: number | null; isMine: boolean }) {
  const { left, runningSince } = props;
  const now = useNow(runningSince === null ? null : 100);
  const ms = left - (runningSince === null ? 0 : Math.max(0, now - runningSince));
  const state = runningSince === null ? "" : ms < LOW_TIME_MS ? " running low" : " running";
  useCue("hurry", props.isMine && runningSince !== null && left > LOW_TIME_MS && ms < LOW_TIME_MS);
  return (
    <span className={`clock${state}`} role="timer">
      {clockText(ms)}
    </span>
  );
}
