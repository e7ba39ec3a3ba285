import { Flag, Handshake, Undo2, X } from "lucide-react";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { useAction } from "../link/useAction";
import type { State } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import type { Takeback } from "./takebacks";
import { costOfResigning } from "./verdict";

interface Props {
  state: State;
  ply: number;
  may: State["may"][number];
  hasOffered: boolean;
  isAsked: boolean;
  takeback: Takeback;
  /** What a claim would do, once it can be made. */
  claim: string | null;
}

function inPlainWords(thrown: unknown): never {
  const refusal = asRefusal(thrown);
  const message = "The game has just moved on, so nothing was taken back.";
  throw refusal.reason === "stale" ? { ...refusal, message } : refusal;
}

/** A button for each thing that the server says a player may do. */
export function Choices({ state, ply, may, hasOffered, isAsked, takeback, claim }: Props) {
  const { run } = useAction();
  const ask = (action: "abort" | "resign" | "claim") =>
    run(() => link.call(`game.${state.id}.${action}`));
  const draw = (accept: boolean) => run(() => link.call(`game.${state.id}.draw`, { ply, accept }));
  const takeBack = (accept: boolean) =>
    run(() => link.call(`game.${state.id}.takeback`, { ply, accept }).catch(inPlainWords));
  if (may.length === 0) return null;
  // The keys close a question whose answer has come to mean something else.
  const quit = may.includes("abort") ? (
    <ConfirmButton
      key="abort"
      question="Abort this game?"
      consequence="It will not count."
      answer="Abort"
      onConfirm={() => ask("abort")}
    >
      <X /> Abort
    </ConfirmButton>
  ) : (
    may.includes("resign") && (
      <ConfirmButton
        key="resign"
        question="Resign this game?"
        consequence={costOfResigning(state)}
        answer="Resign"
        onConfirm={() => ask("resign")}
      >
        <Flag /> Resign
      </ConfirmButton>
    )
  );
  return (
    <div className="row fill choices">
      {claim && (
        <button className="button primary claim" onClick={() => ask("claim")}>
          {claim}
        </button>
      )}
      {takeback.isAsked && (
        <>
          <button className="button primary" onClick={() => takeBack(true)}>
            Allow take-back
          </button>
          <button className="button" onClick={() => takeBack(false)}>
            Decline
          </button>
        </>
      )}
      {state.takebacks && !isAsked && !takeback.isAsked && (
        <button
          className="button"
          disabled={takeback.hasAgreed || !may.includes("takeback")}
          onClick={() => takeBack(true)}
        >
          <Undo2 /> Take back
        </button>
      )}
      {isAsked && !takeback.isAsked && (
        <>
          <button className="button primary" onClick={() => draw(true)}>
            Accept draw
          </button>
          <button className="button" onClick={() => draw(false)}>
            Decline
          </button>
        </>
      )}
      {may.includes("draw") && !isAsked && !takeback.isAsked && (
        <button className="button" disabled={hasOffered} onClick={() => draw(true)}>
          <Handshake /> {hasOffered ? "Draw offered" : "Offer draw"}
        </button>
      )}
      {quit}
    </div>
  );
}
