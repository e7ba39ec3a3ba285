import { useEffect, useState } from "react";
import { asRefusal } from "../link/refusal";
import { useOptions } from "../lobby/useOptions";
import type { Draft, Kind, Options } from "../protocol";
import { DeadEnd } from "../shell/DeadEnd";
import { Dialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Placeholder } from "../ui/Placeholder";
import { EverySeat, Fault } from "./EverySeat";
import { recallTrial, startTrial, type Trial } from "./trial";
import { useDraft } from "./useDraft";

/** What stands behind `/dev`: the game that `hexzones dev` serves, with every seat in one tab. */
export function DevScreen() {
  const catalog = useDraft();
  if (!catalog) return <Placeholder />;
  const { draft, games } = catalog;
  if (draft) return <Bench draft={draft} kind={games.find(({ kind }) => kind === draft.kind)} />;
  return (
    <DeadEnd title="No game is being written here">
      This page is for a server that was started with <code>hexzones dev my_game.py</code>.
    </DeadEnd>
  );
}

function Bench({ draft, kind }: { draft: Draft; kind?: Kind }) {
  const [trial, setTrial] = useState<Trial>();
  const [refusal, setRefusal] = useState<string>();
  const [isAsking, setAsking] = useState(false);

  useEffect(() => {
    if (trial || draft.fault) return;
    let isWanted = true;
    recallTrial()
      .then((old) => old ?? startTrial(draft.kind, {}))
      .then(
        (found) => isWanted && setTrial(found),
        (thrown) => isWanted && setRefusal(asRefusal(thrown).message),
      );
    return () => void (isWanted = false);
  }, [draft, trial]);

  async function start(options: Options) {
    setTrial(await startTrial(draft.kind, options));
    setAsking(false);
  }

  const fault = draft.fault ?? (trial ? undefined : refusal);
  if (fault) return <Fault title={`${draft.file} does not load`} text={fault} />;
  if (!trial || !kind) return <Placeholder />;
  return (
    <>
      <EverySeat key={trial.id} draft={draft} trial={trial} onNewGame={() => setAsking(true)} />
      {isAsking && <NewTrial kind={kind} onStart={start} onClose={() => setAsking(false)} />}
    </>
  );
}

interface NewTrialProps {
  kind: Kind;
  onStart(options: Options): Promise<void>;
  onClose(): void;
}

function NewTrial({ kind, onStart, onClose }: NewTrialProps) {
  const { options, optionsForm } = useOptions(kind);
  return (
    <Dialog title={`New game of ${kind.title}`} onClose={onClose}>
      <Form submit="Start" onSubmit={() => onStart(options)}>
        {optionsForm}
      </Form>
    </Dialog>
  );
}
