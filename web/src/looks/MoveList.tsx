import { useState } from "react";
import type { Picker } from "../board/usePicker";

/** With more moves than this, they can be searched. */
const FEW = 24;
const MOST_SHOWN = 400;

/** The legal moves of a game without cells, as buttons. */
export function MoveList({ picker, labelOf }: { picker: Picker; labelOf(move: string): string }) {
  const [search, setSearch] = useState("");
  const isLong = picker.ready.length > FEW;
  const wanted = isLong ? search.trim().toLowerCase() : "";
  const found = picker.ready.filter((move) => labelOf(move).toLowerCase().includes(wanted));
  const meant = found.length === 1 ? found[0] : found.find((move) => move === wanted);

  function play(move: string) {
    setSearch("");
    picker.play(move);
  }

  return (
    <div className="move-list" role="group" aria-label="Your moves">
      {isLong && (
        <div className="field">
          <input
            type="search"
            aria-label="Find a move"
            placeholder={`Find one of ${picker.ready.length} moves`}
            autoCapitalize="off"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
            onKeyDown={(event) => event.key === "Enter" && meant && play(meant)}
          />
        </div>
      )}
      <div className="buttons">
        {found.slice(0, MOST_SHOWN).map((move) => (
          <button key={move} className="button soft" onClick={() => play(move)}>
            {labelOf(move)}
          </button>
        ))}
        {found.length > MOST_SHOWN && (
          <p className="note">Search to see the other {found.length - MOST_SHOWN}.</p>
        )}
        {isLong && found.length === 0 && <p className="note">No legal move has that in it.</p>}
      </div>
    </div>
  );
}
