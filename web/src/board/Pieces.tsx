import { useLayoutEffect, useRef, useState, type ReactNode } from "react";
import type { Cells, Layout, Spot } from "../protocol";
import { CELL, placed, spotsNamed } from "./geometry";
import { seatClass, type Look } from "./look";
import { motionBetween, STILL } from "./motion";

const STEP_MS = 190;

/** What the viewer is doing with a piece, by the cell that it is drawn on. */
export interface Handling {
  /** It is being dragged. */
  lifted?: string;
  /** It was dragged here, and so does not slide. */
  dropped?: string;
  /** Its move is not stored yet. */
  pending?: string;
}

interface Props {
  look: Look;
  layout: Layout;
  cells: Cells;
  changed?: object;
  last?: string[];
  handling?: Handling;
}

export function Pieces({ look, layout, cells, changed = {}, last = [], handling = {} }: Props) {
  const [seen, setSeen] = useState({ cells, motion: STILL });
  if (look.slides && seen.cells !== cells) {
    const motion = motionBetween(layout, seen.cells, cells, last);
    if (handling.dropped) motion.paths.delete(handling.dropped);
    setSeen({ cells, motion });
  }
  const { paths, taken } = seen.motion;
  const held = layout.cells.filter((spot) => Object.hasOwn(cells, spot.name));
  // A piece that slides passes over the others.
  held.sort((a, b) => Number(paths.has(a.name)) - Number(paths.has(b.name)));
  return (
    <>
      {spotsNamed(layout, Object.keys(taken)).map((spot) => (
        <g
          key={`taken ${spot.name} ${taken[spot.name]!.owner}`}
          transform={placed(spot)}
          className="taken"
        >
          <g className={seatClass(taken[spot.name]!.owner)}>
            <look.Piece cell={taken[spot.name]!} spot={spot} layout={layout} />
          </g>
        </g>
      ))}
      {held.map((spot) => {
        const { name } = spot;
        const cell = cells[name]!;
        const classes = [
          "piece",
          seatClass(cell.owner),
          name in changed && !look.slides && "changed",
          last.includes(name) && "last",
          name === handling.lifted && "lifted",
          name === handling.pending && "pending",
        ];
        return (
          // A new key starts the piece's animation afresh.
          <Placed key={name + JSON.stringify(cell)} {...{ spot, layout }} path={paths.get(name)}>
            <g className={classes.filter(Boolean).join(" ")}>
              <look.Piece cell={cell} spot={spot} layout={layout} />
            </g>
          </Placed>
        );
      })}
    </>
  );
}

function Placed(props: { spot: Spot; layout: Layout; path?: string[]; children: ReactNode }) {
  const { spot, layout, path, children } = props;
  const element = useRef<SVGGElement>(null);
  const [steps] = useState(() =>
    spotsNamed(layout, path).map(({ x, y }) => ({
      translate: `${(x - spot.x) * CELL}px ${(y - spot.y) * CELL}px`,
      easing: "ease-in-out",
    })),
  );
  useLayoutEffect(() => {
    if (steps.length < 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    element.current?.firstElementChild?.animate(steps, STEP_MS * (steps.length - 1));
  }, [steps]);
  return (
    <g ref={element} transform={placed(spot)} data-piece={spot.name}>
      {children}
    </g>
  );
}
