import { History } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link } from "wouter";
import { NextGame } from "../league/NextGame";
import { Rematch } from "../lobby/Rematch";
import { useLook } from "../looks";
import type { Result, State } from "../protocol";
import { scoresText } from "../ui/wording";
import { cause, headline } from "./verdict";

interface Props {
  state: State;
  result: Result;
  seat: number | null;
  onReplay(): void;
}

export function Ending({ state, result, seat, onReplay }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The board's cells are no longer buttons, so the focus would otherwise be lost.
    if (document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
  }, []);
  const look = useLook(state.kind, state.options);
  const names = state.players.map((player) => player.username);
  const showsScores = look.showsScores && result.reason !== "aborted";
  return (
    <section className="card padded stack status ending" aria-label="Result">
      <div role="status">
        <h2 ref={heading} tabIndex={-1}>
          {headline(result, state.players, seat)}
        </h2>
        {showsScores && <p className="final-score">{scoresText(state.scores)}</p>}
        <p className="muted">{cause(result, state.players, seat, state.clock)}</p>
        {showsScores && <p className="note">{look.scoreNote?.(state.info, names)}</p>}
      </div>
      {seat !== null &&
        (state.league ? (
          <NextGame league={state.league} game={state.id} />
        ) : (
          !state.players.some((player) => player.deleted) && <Rematch id={state.id} />
        ))}
      <div className="row fill">
        <button className="button" disabled={state.ply === 0} onClick={onReplay}>
          <History /> Replay
        </button>
        <Link className="button" href={state.league ? `/league/${state.league}` : "/"}>
          Back to the {state.league ? "league" : "lobby"}
        </Link>
      </div>
    </section>
  );
}
