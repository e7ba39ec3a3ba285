import { ArrowUpDown, Calculator } from "lucide-react";
import { useMemo, useState } from "react";
import type { Info, Layout } from "../protocol";
import { useKeys } from "../ui/useKeys";
import { turned } from "./geometry";
import type { Look } from "./look";

/** The board as one viewer wants it, with the buttons that flip it and that show the count. */
export function useBoardView(look: Look, board: Layout, facts: Info, seat: number | null) {
  const [isFlipped, setFlipped] = useState(false);
  const [wantsCount, setWantsCount] = useState(false);
  const canFlip = !!look.seatsAtTop?.length && board.cells.length > 0;
  const isTurned = isFlipped !== (seat !== null && !!look.seatsAtTop?.includes(seat));
  const layout = useMemo(() => (isTurned ? turned(board) : board), [board, isTurned]);
  const canCount = typeof facts.counting === "boolean";
  const info = canCount && wantsCount ? { ...facts, counting: true } : facts;
  const flip = () => setFlipped(!isFlipped);
  useKeys({ f: canFlip ? flip : undefined });

  const tools = (
    <>
      {canFlip && (
        <button
          className="button icon"
          aria-label="Flip the board"
          title="Flip the board"
          aria-keyshortcuts="f"
          aria-pressed={isFlipped}
          onClick={flip}
        >
          <ArrowUpDown />
        </button>
      )}
      {canCount && (
        <button
          className="button icon"
          aria-label="Always show the count"
          title="Always show the count"
          aria-pressed={wantsCount}
          onClick={() => setWantsCount(!wantsCount)}
        >
          <Calculator />
        </button>
      )}
    </>
  );
  return { layout, info, tools };
}
