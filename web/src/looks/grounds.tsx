/** The three grounds that a game can declare. */

import { useId } from "react";
import { boxAround, CELL, outline, placed, spotsNamed } from "../board/geometry";
import type { ChequeredGround, Layout, LinedGround, Spot, TintedGround } from "../protocol";
import { inkOn } from "./colours";

interface Props<G> {
  ground: G;
  layout: Layout;
  coordinates: boolean;
}

/** Each column's letters and each row's number, from cells with names such as `e4`. */
function headings({ cells }: Layout) {
  const [columns, rows] = [new Map<number, string>(), new Map<number, string>()];
  for (const { name, x, y } of cells) {
    const [, letters, digits] = /^([a-z]+)(\d+)$/.exec(name) ?? [];
    if (!letters || !digits) continue;
    columns.set(x, letters);
    rows.set(y, digits);
  }
  return { columns: [...columns], rows: [...rows] };
}

export function Chequered({ ground, layout, coordinates }: Props<ChequeredGround>) {
  const box = boxAround(layout);
  const [width, height] = [Math.round(box.width / CELL), Math.round(box.height / CELL)];
  const corner = layout.turned ? width + height : 0;
  const isDark = (x: number, y: number) => Math.round(x + y + corner) % 2 === 1;
  const ink = (x: number, y: number) => (isDark(x, y) ? ground.light : ground.dark);
  const dark = Array.from({ length: width * height }, (_, at) => {
    const [x, y] = [at % width, Math.floor(at / width)];
    return isDark(x, y) ? `M${box.x + x * CELL} ${box.y + y * CELL}h100v100h-100z` : "";
  });
  const { columns, rows } = headings(layout);
  const clip = useId();
  return (
    <g clipPath={`url(#${clip})`}>
      <clipPath id={clip}>
        <rect {...box} rx={width} />
      </clipPath>
      <rect {...box} fill={ground.light} />
      <path d={dark.join("")} fill={ground.dark} shapeRendering="crispEdges" />
      {coordinates && (
        <g className="coordinates inside">
          {columns.map(([x, text]) => (
            <text key={text} x={x * CELL + 41} y={box.height - 61} fill={ink(x, height - 1)}>
              {text}
            </text>
          ))}
          {rows.map(([y, text]) => (
            <text key={text} x={-45 + 4.5 * text.length} y={y * CELL - 38} fill={ink(0, y)}>
              {text}
            </text>
          ))}
        </g>
      )}
    </g>
  );
}

export const LINED_MARGIN = 52;

/** Uneven but always the same: how much darker or lighter each strip of the wood is. */
const GRAIN = Array.from({ length: 121 }, (_, at) => Math.sin(at * at * 0.7) * Math.sin(at / 5));

export function Lined({ ground, layout, coordinates }: Props<LinedGround>) {
  const box = boxAround(layout, coordinates ? LINED_MARGIN : 0);
  const span = box.width / CELL;
  const grain = useId();
  const { columns, rows } = headings(layout);
  const edge = boxAround(layout, LINED_MARGIN / 2 - 2);
  return (
    <>
      <linearGradient id={grain} x2={1} y2={0.02}>
        {GRAIN.map((shade, at) => (
          <stop
            key={at}
            offset={at / (GRAIN.length - 1)}
            stopColor={shade < 0 ? "#6b3f00" : "#fff"}
            stopOpacity={Math.abs(shade) * 0.085}
          />
        ))}
      </linearGradient>
      <rect {...box} rx={span} fill={ground.colour} />
      <rect {...box} rx={span} fill={`url(#${grain})`} />
      <path
        className="lines"
        d={linesBetween(layout)}
        stroke={ground.line}
        strokeWidth={0.8 + span / 8}
      />
      {spotsNamed(layout, ground.stars).map((spot) => (
        <circle key={spot.name} transform={placed(spot)} r={4 + span / 3} fill={ground.line} />
      ))}
      {coordinates && layout.shape === "square" && (
        <g className="headings" fill={ground.line} fontSize={Math.min(38, 10 + span * 1.6)}>
          {[edge.y, edge.y + edge.height].flatMap((y) =>
            columns.map(([x, text]) => (
              <text key={`${y} ${text}`} x={x * CELL} y={y}>
                {text.toUpperCase()}
              </text>
            )),
          )}
          {[edge.x, edge.x + edge.width].flatMap((x) =>
            rows.map(([y, text]) => (
              <text key={`${x} ${text}`} x={x} y={y * CELL}>
                {text}
              </text>
            )),
          )}
        </g>
      )}
    </>
  );
}

/** From each cell to those that share a side with it. */
function linesBetween({ cells }: Layout): string {
  const touch = (a: Spot, b: Spot) => (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < 1.02;
  const line = (a: Spot, b: Spot) => `M${a.x * CELL} ${a.y * CELL}L${b.x * CELL} ${b.y * CELL}`;
  return cells
    .flatMap((a, at) => cells.slice(at + 1).flatMap((b) => (touch(a, b) ? line(a, b) : [])))
    .join("");
}

export function Tinted({ ground, layout, coordinates }: Props<TintedGround>) {
  const points = outline(layout.shape, 0.88);
  return layout.cells.map((spot) => {
    const tint = Object.hasOwn(ground.cells, spot.name) ? ground.cells[spot.name] : ground.colour;
    return (
      <g key={spot.name} transform={placed(spot)}>
        <polygon
          className="tile"
          points={points}
          style={tint ? { fill: tint, stroke: tint } : {}}
        />
        {coordinates && (
          <text className="cell-name" y={30} style={tint ? { fill: inkOn(tint) } : {}}>
            {spot.name}
          </text>
        )}
      </g>
    );
  });
}
