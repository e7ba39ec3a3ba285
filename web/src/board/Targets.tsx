import { useMemo, useRef, useState, type KeyboardEvent } from "react";
import type { Spot } from "../protocol";
import { neighbour, placed } from "./geometry";
import { seatName, type Look, type Picture } from "./look";
import { Pieces } from "./Pieces";
import type { Picker } from "./usePicker";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface Props {
  look: Look;
  picture: Picture;
  picker: Picker;
  seat: number;
  pending: string | null;
}

/** The cells as buttons, for pointer, keyboard and screen reader. */
export function Targets({ look, picture, picker, seat, pending }: Props) {
  const { layout, cells } = picture;
  const layer = useRef<SVGGElement>(null);
  const spots = useMemo(
    () => layout.cells.filter((spot) => look.hitArea(spot, layout)),
    [look, layout],
  );
  const [visited, setVisited] = useState<Spot>();
  const cursor = spots.find((spot) => spot.name === visited?.name) ?? spots[0];
  const previewed = pending ?? picker.intended;

  function nextTarget(from: Spot, backwards: boolean) {
    const order = backwards ? spots.toReversed() : spots;
    const after = order.indexOf(from) + 1;
    const round = [...order.slice(after), ...order.slice(0, after)];
    return round.find((spot) => picker.targets.has(spot.name));
  }

  function goTo(spot: Spot | undefined) {
    if (!spot) return;
    (layer.current?.children[spots.indexOf(spot)] as SVGElement).focus();
    picker.point(spot.name);
  }

  function onKeyDown(event: KeyboardEvent, spot: Spot) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const arrow = ARROWS[event.key];
    if (arrow) goTo(neighbour(spots, spot, arrow));
    else if (event.key.toLowerCase() === "n") goTo(nextTarget(spot, event.shiftKey));
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) picker.click(spot.name);
    event.preventDefault();
  }

  function label({ name }: Spot) {
    if (look.spokenTarget) return look.spokenTarget(name, picture);
    if (!Object.hasOwn(cells, name)) return name;
    const cell = cells[name]!;
    const owner = typeof cell.owner === "number" && seatName(look, cell.owner);
    return [name, owner, look.spokenCell(cell), look.spokenState?.(name, picture)]
      .filter(Boolean)
      .join(", ");
  }

  return (
    <>
      {previewed && (
        <g className={pending ? "preview pending" : "preview"} aria-hidden>
          <Pieces
            look={{ ...look, slides: false }}
            layout={layout}
            cells={look.preview(previewed, seat, picture)}
          />
        </g>
      )}
      <g ref={layer} className="targets" onPointerLeave={() => picker.point(null)}>
        {spots.map((spot) => {
          const isTarget = !pending && picker.targets.has(spot.name);
          const isPicked = picker.picked.includes(spot.name);
          const isHeld = Object.hasOwn(cells, spot.name);
          return (
            <g
              key={spot.name}
              transform={placed(spot)}
              role="button"
              tabIndex={spot === cursor ? 0 : -1}
              aria-label={label(spot)}
              aria-pressed={isPicked || undefined}
              aria-disabled={!picker.canClick(spot.name)}
              data-cell={spot.name}
              className={isTarget ? (isHeld ? "target held" : "target") : undefined}
              onClick={() => picker.click(spot.name)}
              onKeyDown={(event) => onKeyDown(event, spot)}
              onFocus={() => setVisited(spot)}
              onBlur={() => layer.current?.matches(":hover") || picker.point(null)}
              onPointerEnter={(event) => event.pointerType === "mouse" && picker.point(spot.name)}
            >
              <polygon points={look.hitArea(spot, layout)!} />
              {isTarget && !isHeld && <circle className="hint" r={11} />}
              {isTarget && isHeld && look.slides && <circle className="ring" r={45} />}
            </g>
          );
        })}
      </g>
    </>
  );
}
