import { Link } from "wouter";
import { useAction } from "../link/useAction";
import type { Standing } from "../protocol";
import { Countdown } from "./Countdown";

interface Props {
  mine: Standing;
  onReady(): Promise<unknown>;
}

/** The way to an entrant's game, or to their next. */
export function Readiness({ mine, onReady }: Props) {
  const { run, busy } = useAction();
  if (mine.game) {
    return (
      <Link className="button primary" href={`/game/${mine.game}`}>
        Go to your game
      </Link>
    );
  }
  if (mine.ready) return null;
  return (
    <div className="readiness">
      <button className="button primary" aria-busy={busy} onClick={() => run(onReady)}>
        Ready for the next game
      </button>
      {mine.forfeitAt && (
        <p className="note">
          Press within <Countdown until={mine.forfeitAt} />, or risk a forfeit
        </p>
      )}
    </div>
  );
}
