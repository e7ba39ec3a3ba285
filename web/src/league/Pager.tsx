import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useState } from "react";
import { useProjector } from "./useProjector";

const TURN_MS = 8000;

export interface Pages<T> {
  shown: T[];
  /** The index of the first one shown. */
  start: number;
  size: number;
  total: number;
  /** Null goes back to the page that it opened on. */
  turnTo(page: number | null): void;
}

/** A long list, a page at a time. It opens at the index `home`, and on a projector turns by itself. */
export function usePages<T>(all: T[], size: number, home = 0): Pages<T> {
  const [chosen, turnTo] = useState<number | null>(null);
  const count = Math.max(1, Math.ceil(all.length / size));
  const isTurning = useProjector() && count > 1;
  const page = Math.min(chosen ?? Math.floor(Math.max(0, home) / size), count - 1);
  useEffect(() => {
    if (!isTurning) return;
    const timer = setTimeout(() => turnTo((page + 1) % count), TURN_MS);
    return () => clearTimeout(timer);
  }, [isTurning, page, count]);
  const start = page * size;
  return { shown: all.slice(start, start + size), start, size, total: all.length, turnTo };
}

export function Pager({ pages, of }: { pages: Pages<unknown>; of: string }) {
  const { shown, start, size, total, turnTo } = pages;
  if (total <= size) return null;
  const [page, last] = [start / size, Math.ceil(total / size) - 1];
  const step = (label: string, Icon: typeof ChevronLeft, to: number) => (
    <button
      className="button icon"
      aria-label={label}
      title={label}
      aria-disabled={to === page}
      onClick={() => turnTo(to)}
    >
      <Icon />
    </button>
  );
  return (
    <div className="pager" role="group" aria-label={`Pages of ${of}`}>
      {step("First page", ChevronFirst, 0)}
      {step("Previous page", ChevronLeft, Math.max(0, page - 1))}
      <span>
        {start + 1}–{start + shown.length} of {total}
      </span>
      {step("Next page", ChevronRight, Math.min(last, page + 1))}
      {step("Last page", ChevronLast, last)}
    </div>
  );
}
