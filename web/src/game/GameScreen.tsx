import { useMemo, type ReactNode } from "react";
import { useMe } from "../auth/signIn";
import type { Look } from "../board/look";
import { useBoardView } from "../board/useBoardView";
import type { Referee } from "../board/usePicker";
import { HIDDEN } from "../cards/cards";
import { useKinds } from "../link/queries";
import { useLook } from "../looks";
import type { Move, State } from "../protocol";
import { Placeholder } from "../ui/Placeholder";
import { useCue } from "../ui/useCue";
import { useTitle } from "../ui/useTitle";
import { About } from "./About";
import { BackToLobby } from "./BackToLobby";
import { CardArea } from "./CardArea";
import { Chat, useChat } from "./Chat";
import { pendingMove, type Followed } from "./games";
import { sceneAt, standing } from "./log";
import { Moves } from "./Moves";
import { Ending } from "./Ending";
import { Onward } from "./Onward";
import { PlayArea } from "./PlayArea";
import { Progress } from "./Progress";
import { Seats } from "./Seats";
import { Shortcuts } from "./Shortcuts";
import { useClockCheck } from "./useClockCheck";
import { useGame } from "./useGame";
import { useHindsight } from "./useHindsight";
import { usePace } from "./usePace";
import { useReplay } from "./useReplay";
import { ViewChoice } from "./ViewChoice";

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
  const chat = useChat(state, game.log, seat);
  const { log, view, choose } = useHindsight(state, game.log);
  const moves = useMemo(() => standing(log.moves.slice(0, state.ply)), [log.moves, state.ply]);
  const plies = moves.length + Math.max(0, state.ply - log.moves.length);
  const replay = useReplay(plies);
  // The State of a finished game shows all, so one view's last position comes from its log too.
  const shownPly = replay.shown ?? (view === null || view === "all" ? null : state.ply);
  const past = useMemo(
    () => (shownPly === null ? null : sceneAt({ ...log, moves }, shownPly)),
    [log, moves, shownPly],
  );
  const near = typeof view === "number" ? view : seat;
  const { layout, info, tools } = useBoardView(look, state.layout, (past ?? state).info, near);
  const scene = { ...(past ?? state), info };
  const isMyTurn = state.status === "running" && seat !== null && state.turn === seat;
  useTitle(isMyTurn ? `● Your turn · ${title}` : title);
  useCue("start", seat !== null && state.ply < 2 && !state.result, false);
  useCue("move", shownPly ?? state.ply);
  useCue("end", state.status === "over");
  const { lastMove } = scene;
  const names = state.players.map((player) => player.username);
  const isBehind = state !== latest;
  const area = {
    ...{ look, title, state, seat, referee },
    picture: { layout, cells: scene.cells, info: scene.info, lastMove },
    mayMove: isMyTurn && !past,
    pending: past ? null : pendingMove(game),
  };

  return (
    <main className="table">
      <div className="stage">
        <PlayArea
          {...area}
          onReturn={past && state.status !== "over" ? () => replay.show(plies) : undefined}
        >
          {look.cards && (
            <CardArea
              {...{ ...area, log, names }}
              cards={look.cards}
              scores={scene.scores}
              near={near ?? 0}
              isPast={past !== null}
              reading={state.firstMove === null && !isBehind ? reading : null}
            />
          )}
        </PlayArea>
        <Seats {...{ look, state, scene, seat, reading, isBehind }} />
        <div className="dock">
          {state.result ? (
            <Ending
              state={state}
              result={state.result}
              seat={seat}
              onReplay={() => replay.play(0)}
            />
          ) : (
            <Progress
              {...{ look, state, seat, reading }}
              latestPly={latest.ply}
              last={log.moves[state.ply - 1]}
            />
          )}
          {seat !== null && <Onward state={state} seat={seat} />}
          <Shortcuts players={state.players} chat={chat} />
        </div>
      </div>
      <Moves look={look} state={state} moves={moves} plies={plies} replay={replay} tools={tools}>
        {view !== null && <ViewChoice names={names} view={view} onChoose={choose} />}
      </Moves>
      <div className="talk">
        <About look={look} state={state} seat={seat} chat={game.log.chat} />
        {chat && <Chat look={look} state={state} lines={chat} seat={seat} />}
      </div>
      <p className="unseen" aria-live="polite" data-ply={state.ply}>
        {lastMove &&
          !log.moves[state.ply - 1]?.takenBack &&
          `${names[lastMove.seat]} ${spokenMove(look, lastMove)}.`}
      </p>
    </main>
  );
}

/** Completes "Blue …" for screen readers. Cards are spoken by their own names. */
function spokenMove(look: Look, { move, name }: Move): string {
  if (move === HIDDEN) return "made a hidden move";
  return name && !look.cards ? `played ${name}` : look.spoken(move);
}
