import { Link } from "wouter";
import type { Look } from "../board/look";
import { EmbedOffer } from "../embed/EmbedOffer";
import { useKinds } from "../link/queries";
import { Terms } from "../lobby/Terms";
import type { ChatLine, State } from "../protocol";
import { ReportButton } from "../report/ReportButton";
import { useAppSelector } from "../store";

interface Props {
  look: Look;
  state: State;
  seat: number | null;
  chat: ChatLine[];
}

/** A game's terms and rules. */
export function About({ look, state, seat, chat }: Props) {
  const { title, rules } = useKinds()(state.kind);
  const isLocked = useAppSelector(({ rooms }) => rooms.byId[state.id]?.locked);
  return (
    <section id="rules" className="card padded about" aria-label="About this game" tabIndex={0}>
      <header className="spread">
        <h1>{title}</h1>
        <ReportButton users={state.players} game={state.id} chat={chat} />
      </header>
      <p className="muted">
        <Terms {...state} clock={state.timeControl} untitled />
        {seat === null && " · Watching"}
        {state.league && (
          <>
            {" · "}
            <Link href={`/league/${state.league}`}>League</Link>
          </>
        )}
        {!state.private && !isLocked && <EmbedOffer what="game" id={state.id} title={title} />}
      </p>
      <h2>How to play</h2>
      <p className="muted">{rules}</p>
      {look.cards ? (
        <p className="muted keys">
          Keys: <kbd>Tab</kbd> to your hand, arrows to a card, <kbd>Enter</kbd> to choose it.
        </p>
      ) : (
        <p className="muted keys">
          Keys: <kbd>Tab</kbd> to the board, arrows or <kbd>N</kbd> to a cell, <kbd>Enter</kbd> to
          choose it.
        </p>
      )}
    </section>
  );
}
