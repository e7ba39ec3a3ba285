import { useMemo, type ReactNode } from "react";
import { useMe } from "../auth/signIn";
import { useBoardView } from "../board/useBoardView";
import type { Referee } from "../board/usePicker";
import { useKinds } from "../link/queries";
import { useLook } from "../looks";
import type { State } from "../protocol";
import { Placeholder } from "../ui/Placeholder";
import { useCue } from "../ui/useCue";
import { useTitle } from "../ui/useTitle";
import { About } from "./About";
import { BackToLobby } from "./BackToLobby";
import { Chat, hasChat } from "./Chat";
import { pendingMove, type Followed } from "./games";
import { sceneAt } from "./log";
import { Moves } from "./Moves";
import { Ending } from "./Ending";
import { PlayArea } from "./PlayArea";
import { Progress } from "./Progress";
import { Seats } from "./Seats";
import { Shortcuts } from "./Shortcuts";
import { useClockCheck } from "./useClockCheck";
import { useGame } from "./useGame";
import { usePace } from "./usePace";
import { useReplay } from "./useReplay";

const toLobby = (reason: string): ReactNode => <BackToLobby reason={reason} />;

export function GameScreen({
  id,
  ifRefused = toLobby,
}: {
  id: string;
  ifRefused?: typeof toLobby;
}) {
  const { game, referee } = useGame(id, { log: true });
  const state = game?.replica.state;
  if (state) return <Table key={id} game={game} latest={state} referee={referee} />;
  if (game?.refusal) return ifRefused(game.refusal.message);
  return (
    <main className="page">
      <Placeholder />
    </main>
  );
}

interface Props {
  game: Followed;
  latest: State;
  referee: Referee;
}

function Table({ game, latest, referee }: Props) {
  const me = useMe();
  const { title } = useKinds()(latest.kind);
  const look = useLook(latest.kind, latest.options);
  const found = latest.players.findIndex((player) => player.id === me.id);
  const seat = found < 0 ? null : found;
  const state = usePace(latest, game.log, seat);
  const reading = { at: game.replica.at, doubtedAt: game.doubtedAt };
  useClockCheck(latest, reading.at, seat !== null);
  const chat = game.log.start && hasChat(state, game.log.chat, seat) ? game.log.chat : null;
  const moves = useMemo(() => game.log.moves.slice(0, state.ply), [game.log.moves, state.ply]);
  const replay = useReplay(state.ply);
  const shownPly = replay.shown;
  const past = useMemo(
    () => (shownPly === null ? null : sceneAt(game.log, shownPly)),
    [game.log, shownPly],
  );
  const { layout, info, tools } = useBoardView(look, state.layout, (past ?? state).info, seat);
  const scene = { ...(past ?? state), info };
  const isMyTurn = state.status === "running" && seat !== null && state.turn === seat;
  useTitle(isMyTurn ? `● Your turn · ${title}` : title);
  useCue("start", seat !== null && state.ply < 2 && !state.result, false);
  useCue("move", shownPly ?? state.ply);
  useCue("end", state.status === "over");
  const { lastMove } = scene;

  return (
    <main className="table">
      <div className="stage">
        <PlayArea
          look={look}
          title={title}
          state={state}
          picture={{ layout, cells: scene.cells, info: scene.info, lastMove }}
          seat={seat}
          mayMove={isMyTurn && !past}
          pending={past ? null : pendingMove(game)}
          referee={referee}
          onReturn={past && state.status !== "over" ? () => replay.show(state.ply) : undefined}
        />
        <Seats {...{ look, state, scene, seat, reading }} isBehind={state !== latest} />
        <div className="dock">
          {state.result ? (
            <Ending
              state={state}
              result={state.result}
              seat={seat}
              onReplay={() => replay.play(0)}
            />
          ) : (
            <Progress {...{ look, state, seat, reading }} latestPly={latest.ply} />
          )}
          <Shortcuts players={state.players} chat={chat} />
        </div>
      </div>
      <Moves look={look} state={state} moves={moves} replay={replay} tools={tools} />
      <div className="talk">
        <About state={state} seat={seat} />
        {chat && <Chat look={look} state={state} lines={chat} seat={seat} />}
      </div>
      <p className="unseen" aria-live="polite" data-ply={state.ply}>
        {lastMove && `${state.players[lastMove.seat]?.username} ${look.spoken(lastMove.move)}.`}
      </p>
    </main>
  );
}
