import { useMemo } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { useKinds } from "../link/queries";
import { Terms } from "../lobby/Terms";
import { lookOf } from "../looks";
import type { State } from "../protocol";
import { Placeholder } from "../ui/Placeholder";
import { useCue } from "../ui/useCue";
import { useTitle } from "../ui/useTitle";
import { BackToLobby } from "./BackToLobby";
import { Chat } from "./Chat";
import { pendingMove, type Followed } from "./games";
import { sceneAt } from "./log";
import { Moves } from "./Moves";
import { Ending } from "./Ending";
import { PlayArea } from "./PlayArea";
import { Progress } from "./Progress";
import { Seats } from "./Seats";
import { useGame } from "./useGame";
import { useReplay } from "./useReplay";

export function GameScreen({ id }: { id: string }) {
  const { game, play } = useGame(id, { log: true });
  const state = game?.replica.state;
  if (state) return <Table game={game} state={state} play={play} />;
  if (game?.refusal) return <BackToLobby reason={game.refusal.message} />;
  return (
    <main className="page">
      <Placeholder />
    </main>
  );
}

interface Props {
  game: Followed;
  state: State;
  play(move: string): void;
}

function Table({ game, state, play }: Props) {
  const me = useMe();
  const { title, rules } = useKinds()(state.kind);
  const look = lookOf(state.kind);
  const found = state.players.findIndex((player) => player.id === me.id);
  const seat = found < 0 ? null : found;
  const replay = useReplay(state.ply);
  const shownPly = replay.shown;
  const past = useMemo(
    () => (shownPly === null ? null : sceneAt(game.log, shownPly)),
    [game.log, shownPly],
  );
  const scene = past ?? state;
  const isMyTurn = state.status === "running" && seat !== null && state.turn === seat;
  useTitle(isMyTurn ? `● Your turn · ${title}` : title);
  useCue("start", seat !== null && state.ply < 2 && !state.result, false);
  useCue("move", shownPly ?? state.ply);
  useCue("end", state.status === "over");
  const { lastMove } = scene;

  return (
    <main className="table">
      <PlayArea
        look={look}
        title={title}
        state={state}
        picture={{ layout: state.layout, cells: scene.cells, info: scene.info, lastMove }}
        seat={seat}
        mayMove={isMyTurn && !past}
        pending={past ? null : pendingMove(game)}
        onMove={play}
        onReturn={past && state.status !== "over" ? () => replay.show(state.ply) : undefined}
      />
      <div className="column play">
        <Seats look={look} state={state} scene={scene} seat={seat} at={game.replica.at} />
        {state.result ? (
          <Ending state={state} result={state.result} seat={seat} onReplay={() => replay.play(0)} />
        ) : (
          <Progress look={look} state={state} seat={seat} at={game.replica.at} />
        )}
        <Moves look={look} state={state} moves={game.log.moves} replay={replay} />
      </div>
      <div className="column talk">
        <section className="card padded about" aria-label="About this game" tabIndex={0}>
          <h1>{title}</h1>
          <p className="muted">
            <Terms {...state} clock={state.timeControl} untitled />
            {seat === null && " · Watching"}
            {state.league && (
              <>
                {" · "}
                <Link href={`/league/${state.league}`}>League</Link>
              </>
            )}
          </p>
          <h2>How to play</h2>
          <p className="muted">{rules}</p>
          <p className="muted keys">
            Keys: <kbd>Tab</kbd> to the board, arrows or <kbd>N</kbd> to a cell, <kbd>Enter</kbd> to
            choose it.
          </p>
        </section>
        {game.log.start && <Chat look={look} state={state} lines={game.log.chat} seat={seat} />}
      </div>
      <p className="unseen" aria-live="polite" data-ply={state.ply}>
        {lastMove && `${state.players[lastMove.seat]?.username} ${look.spoken(lastMove.move)}.`}
      </p>
    </main>
  );
}
