import { memo, useMemo, type CSSProperties, type ReactNode } from "react";
import { CardTable } from "../cards/CardTable";
import type { Layout } from "../protocol";
import { boxAround, outline, placed, spotsNamed } from "./geometry";
import { routeFinder, type Look, type Picture } from "./look";
import { Pieces, type Handling } from "./Pieces";

interface Props {
  look: Look;
  picture: Picture;
  /** Without one, the board is decoration. */
  label?: string;
  /** The cells that the viewer has chosen so far. */
  picked?: string[];
  handling?: Handling;
  /** The layer that takes clicks and keys. */
  children?: ReactNode;
}

/** Draws a position, for play, watching, replay and thumbnails alike. */
export function Board(props: Props) {
  const { layout, info } = props.picture;
  const { look, picture, label } = props;
  if (look.cards) return <CardTable {...{ look, picture, label }} cards={look.cards} />;
  if (layout.cells.length > 0) return <Drawing {...props} />;
  return typeof info.text === "string" && <Text text={info.text} label={props.label} />;
}

function Drawing({ look, picture, label, picked = [], handling, children }: Props) {
  const { layout, cells, lastMove } = picture;
  const box = useMemo(() => boxAround(layout, look.margin), [layout, look]);
  const routeOf = useMemo(() => routeFinder(look, layout), [layout, look]);
  const last = lastMove ? routeOf(lastMove.move) : [];
  return (
    <svg
      className={`board look-${look.name}`}
      viewBox={`${box.x} ${box.y} ${box.width} ${box.height}`}
      role={children ? "group" : "img"}
      aria-label={label}
      aria-hidden={!label}
    >
      <g aria-hidden>
        <Ground look={look} layout={layout} />
        {look.Underlay && <look.Underlay {...{ picture, last, picked }} />}
        <Pieces {...{ look, layout, cells, last, handling }} changed={lastMove?.diff} />
        {spotsNamed(layout, last).map((spot, index) => (
          <polygon
            key={index}
            className="last-move"
            transform={placed(spot)}
            points={outline(layout.shape, 0.94)}
          />
        ))}
        {look.Overlay && <look.Overlay {...{ picture, last, picked }} />}
      </g>
      {children}
    </svg>
  );
}

const Ground = memo(function Ground({ look, layout }: { look: Look; layout: Layout }) {
  return <look.Ground layout={layout} />;
});

/** A game without cells. The style sizes the letters to fit. */
function Text({ text, label }: { text: string; label?: string }) {
  const lines = text.trimEnd().split("\n");
  const columns = lines.reduce((most, line) => Math.max(most, line.length), 1);
  const size = { "--columns": columns, "--rows": lines.length } as CSSProperties;
  const access = label ? { role: "group", "aria-label": label, tabIndex: 0 } : {};
  return (
    <div className="board written" style={size} aria-hidden={!label}>
      <div {...access}>
        <pre>{lines.join("\n")}</pre>
      </div>
    </div>
  );
}
