import { useEffect, useState } from "react";
import { become, useMe } from "../auth/signIn";
import { GameScreen } from "../game/GameScreen";
import type { Draft } from "../protocol";
import { CrashBarrier } from "../shell/DeadEnd";
import { useAppDispatch, useAppSelector } from "../store";
import { Check, Segments } from "../ui/fields";
import { attend, type Trial } from "./trial";

/** Long enough to see a move land, before the view passes to the next seat. */
const HANDOVER_MS = 500;

interface Props {
  draft: Draft;
  trial: Trial;
  onNewGame(): void;
}

/** The real game screen, signed in as one seat after another. */
export function EverySeat({ draft, trial, onNewGame }: Props) {
  const dispatch = useAppDispatch();
  const viewers = [...trial.seats, trial.watcher];
  const [viewer, setViewer] = useState(0);
  const [follows, setFollows] = useState(true);
  const [shown, setShown] = useState<string>();
  const credentials = viewers[viewer]!;
  const turn = useAppSelector((state) => state.games[trial.id]?.replica.state?.turn);
  const isSignedIn = useMe().id === credentials.user.id;

  useEffect(() => attend(trial), [trial]);
  useEffect(() => {
    // Signing in afresh also forgets what was fetched under the old rules.
    const timer = setTimeout(() => {
      dispatch(become(credentials));
      setShown(draft.revision);
    });
    return () => clearTimeout(timer);
  }, [dispatch, credentials, draft.revision]);
  useEffect(() => {
    if (!follows || typeof turn !== "number") return;
    const timer = setTimeout(() => setViewer(turn), HANDOVER_MS);
    return () => clearTimeout(timer);
  }, [follows, turn]);

  return (
    <div className="dev">
      <header className="dev-bar">
        <h1>{draft.file}</h1>
        <Segments
          label="View"
          hideLabel
          value={viewer}
          choices={viewers.map(({ user }, index) => [index, user.username])}
          onChange={(chosen) => {
            setFollows(false);
            setViewer(chosen);
          }}
        />
        <Check label="Follow the turn" checked={follows} onChange={() => setFollows(!follows)} />
        <button className="button" onClick={onNewGame}>
          New game
        </button>
      </header>
      {isSignedIn && shown === draft.revision && (
        <CrashBarrier
          key={`${viewer} ${shown}`}
          fallback={
            <Fault title="The board cannot be drawn" text="Run hexzones check on the file." />
          }
        >
          <GameScreen
            id={trial.id}
            ifRefused={(text) => <Fault title="This game cannot go on" text={text} />}
          />
        </CrashBarrier>
      )}
    </div>
  );
}

export function Fault({ title, text }: { title: string; text: string }) {
  return (
    <main className="page stack dev-fault">
      <h2>{title}</h2>
      <pre role="alert">{text}</pre>
      <p className="muted">This page tries again when the file is saved.</p>
    </main>
  );
}
