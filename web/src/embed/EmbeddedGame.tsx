import { Board } from "../board/Board";
import { isCounted } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import type { Followed } from "../game/games";
import { Clock } from "../game/Seats";
import { useClockCheck } from "../game/useClockCheck";
import { useGame } from "../game/useGame";
import { awaited, cause, headline } from "../game/verdict";
import { useKinds } from "../link/queries";
import { Terms } from "../lobby/Terms";
import { useLook } from "../looks";
import type { State } from "../protocol";
import { Placeholder } from "../ui/Placeholder";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { scoresText } from "../ui/wording";
import { Frame } from "./Frame";

export function EmbeddedGame({ id }: { id: string }) {
  const { game } = useGame(id, { log: false });
  const state = game?.replica.state;
  return (
    <Frame path={`/game/${id}`} caption={state && <Terms {...state} clock={state.timeControl} />}>
      {state ? <Table game={game} state={state} /> : <Placeholder error={game?.refusal} />}
    </Frame>
  );
}

function Table({ game, state }: { game: Followed; state: State }) {
  const { title } = useKinds()(state.kind);
  const look = useLook(state.kind, state.options);
  const { players, result } = state;
  const reading = { at: game.replica.at, doubtedAt: game.doubtedAt };
  useClockCheck(state, reading.at, false);
  useTitle(title);
  return (
    <div className="embed-game">
      <div className="picture">
        <Board look={look} picture={state} label={`${title} board`} />
      </div>
      <ul aria-label="Players">
        {players.map((user, seat) => {
          const isOnTurn = !result && state.movers.includes(seat);
          return (
            <li key={seat} aria-current={isOnTurn || result?.winner === seat}>
              <SeatMark look={look} seat={seat} />
              <UserName user={user} />
              {look.showsScores && isCounted(state.info) && (
                <b>{scoresText([state.scores[seat] ?? 0])}</b>
              )}
              {state.clock && (
                <Clock
                  isMine={false}
                  left={state.clock[seat] ?? 0}
                  running={isOnTurn && state.firstMove === null ? reading : null}
                />
              )}
            </li>
          );
        })}
      </ul>
      <p role="status">
        <b>{standing(state)}</b>{" "}
        {result && <span className="muted">{cause(result, players, null, state.clock)}</span>}
      </p>
    </div>
  );
}

function standing({ result, players, status, movers }: State): string {
  if (result) return headline(result, players, null);
  return status === "paused" ? "Paused" : awaited({ movers, players });
}
