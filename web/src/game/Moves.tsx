import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Download,
  Lock,
  Pause,
  Play,
} from "lucide-react";
import { memo, useEffect, useRef, type ReactNode } from "react";
import type { Look } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import { HIDDEN } from "../cards/cards";
import { link } from "../link/link";
import { useCatalog } from "../link/queries";
import { useAction } from "../link/useAction";
import type { State } from "../protocol";
import { saveFile } from "../ui/saveFile";
import { useKeys } from "../ui/useKeys";
import type { LoggedMove } from "./log";
import type { Replay } from "./useReplay";

interface Props {
  look: Look;
  state: State;
  moves: LoggedMove[];
  /** How many there are, of which some may still be on their way. */
  plies: number;
  replay: Replay;
  /** More buttons, after the steps. */
  tools: ReactNode;
  /** Between the steps and the list. */
  children?: ReactNode;
}

async function download({ id, kind }: State) {
  const record = JSON.stringify(await link.call(`game.${id}.record`), null, 2);
  saveFile(`${kind}-${id.slice(0, 8)}.json`, [record], "application/json");
}

async function downloadExport({ id }: State) {
  const { name, text, mediaType } = await link.call(`game.${id}.export`);
  saveFile(name, [text], mediaType);
}

/** The moves so far, and the way through them. */
export function Moves({ look, state, moves, plies, replay, tools, children }: Props) {
  const { shown, isPlaying, show: onShow } = replay;
  const list = useRef<HTMLOListElement>(null);
  const { run } = useAction();
  const kind = useCatalog()?.games.find((game) => game.kind === state.kind);
  const format = kind?.fileFormat?.toUpperCase();
  const ply = shown ?? plies;
  const steps = [
    { key: "Home", label: "First position", Icon: ChevronFirst, to: 0 },
    { key: "ArrowLeft", label: "Previous move", Icon: ChevronLeft, to: Math.max(0, ply - 1) },
    { key: "ArrowRight", label: "Next move", Icon: ChevronRight, to: Math.min(ply + 1, plies) },
    { key: "End", label: "Last position", Icon: ChevronLast, to: plies },
  ];
  useKeys(Object.fromEntries(steps.map(({ key, to }) => [key, () => onShow(to)])));

  useEffect(() => {
    const box = list.current;
    const item = box?.children[Math.max(0, ply - 1)] as HTMLElement | undefined;
    if (!box || !item) return;
    const centre = () =>
      box.scrollTo(0, item.offsetTop - (box.clientHeight - item.clientHeight) / 2);
    // It also reports the size that the list has now.
    const sizes = new ResizeObserver(centre);
    sizes.observe(box);
    return () => sizes.disconnect();
  }, [ply, moves.length]);

  return (
    <section className="card moves" aria-label="Moves">
      <div className="steps">
        {steps.map(({ key, label, Icon, to }) => (
          <button
            key={key}
            className="button icon"
            aria-label={label}
            title={label}
            aria-keyshortcuts={key}
            aria-disabled={to === ply}
            onClick={() => onShow(to)}
          >
            <Icon />
          </button>
        ))}
        {tools}
        {state.status === "over" && plies > 0 && (
          <button
            className="button icon"
            aria-label={isPlaying ? "Pause" : "Play the moves"}
            title={isPlaying ? "Pause" : "Play the moves"}
            onClick={() => (isPlaying ? onShow(ply) : replay.play(shown ?? 0))}
          >
            {isPlaying ? <Pause /> : <Play />}
          </button>
        )}
        {state.status === "over" && (
          <button
            className="button icon"
            aria-label="Download the record"
            title="Download the record"
            onClick={() => run(() => download(state))}
          >
            <Download />
          </button>
        )}
        {state.status === "over" && format && (
          <button
            className="button icon format"
            aria-label={`Download as ${format}`}
            title={`Download as ${format}`}
            onClick={() => run(() => downloadExport(state))}
          >
            {format}
          </button>
        )}
      </div>
      {children}
      {moves.length === 0 ? (
        <p className="empty">No moves yet.</p>
      ) : (
        <ol
          ref={list}
          className={`list-${look.name}`}
          onClick={({ target }) => {
            const chosen = (target as Element).closest("button");
            if (chosen) onShow(Number(chosen.value));
          }}
        >
          {moves.map((move) => (
            <Item
              key={move.ply}
              look={look}
              move={move}
              isShown={move.ply === ply}
              isTabStop={move.ply === Math.min(Math.max(ply, 1), moves.length)}
            />
          ))}
        </ol>
      )}
    </section>
  );
}

const Item = memo(function Item(props: {
  look: Look;
  move: LoggedMove;
  isShown: boolean;
  isTabStop: boolean;
}) {
  const { ply, seat, move, name } = props.move;
  return (
    <li>
      <button value={ply} aria-current={props.isShown} tabIndex={props.isTabStop ? 0 : -1}>
        <small>{ply}</small>
        <SeatMark look={props.look} seat={seat} />
        {move === HIDDEN ? (
          <span className="muted">
            <Lock /> Hidden
          </span>
        ) : (
          <span>{name ?? props.look.written?.(move) ?? move}</span>
        )}
      </button>
    </li>
  );
});
