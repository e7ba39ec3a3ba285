/** What a placement in Hexzones will do, read from the `reach` that the rules give. */

import type { Picture } from "../board/look";
import type { Cells } from "../protocol";
import { counted, listed } from "../ui/wording";

type Reach = Record<string, Record<string, number>>;

export function parsed(move: string) {
  const [tile = "", units] = move.split(":");
  return { tile, units: Number(units) };
}

function effects(move: string, seat: number, { cells, info }: Picture) {
  const { tile, units } = parsed(move);
  const around = Object.entries((info.reach as Reach)[tile] ?? {});
  const changed = around.flatMap(([name, least]) => (units >= least ? name : []));
  const fed = changed.filter((name) => cells[name]?.owner === seat);
  return { tile, units, fed, taken: changed.filter((name) => !fed.includes(name)) };
}

export function preview(move: string, owner: number, picture: Picture): Cells {
  const { tile, units, fed, taken } = effects(move, owner, picture);
  const held = (name: string) => picture.cells[name]?.units as number;
  return Object.fromEntries([
    [tile, { owner, units: units - fed.length }],
    ...taken.map((name) => [name, { owner, units: held(name) }]),
    ...fed.map((name) => [name, { owner, units: held(name) + 1 }]),
  ]);
}

export function forecast(move: string, seat: number, picture: Picture): string {
  const { tile, units, fed, taken } = effects(move, seat, picture);
  const tiles = (names: string[]) => `${names.length > 1 ? "tiles" : "tile"} ${listed(names)}`;
  const takes = taken.length > 0 ? `takes ${tiles(taken)}` : "takes nothing";
  const gives = fed.length > 0 ? `, and gives a unit to ${tiles(fed)}` : "";
  return `Placing ${counted(units, "unit")} on tile ${tile} ${takes}${gives}.`;
}
