import { Link } from "wouter";
import { useKinds } from "../link/queries";
import { Terms } from "../lobby/Terms";
import type { State } from "../protocol";

/** A game's terms and rules. */
export function About({ state, seat }: { state: State; seat: number | null }) {
  const { title, rules } = useKinds()(state.kind);
  return (
    <section id="rules" className="card padded about" aria-label="About this game" tabIndex={0}>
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
  );
}
