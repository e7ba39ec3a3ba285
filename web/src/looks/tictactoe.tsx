import { CELL, spotsNamed } from "../board/geometry";
import type { Look, Picture } from "../board/look";
import { generic } from "./generic";
import { sample } from "./sample";

function Sign({ seat, radius }: { seat: number | null; radius: number }) {
  if (seat === 1) return <circle className="sign" r={radius * 1.1} pathLength={1} />;
  const [r, across] = [radius, 2 * radius];
  const cross = `M${-r} ${-r}l${across} ${across}M${r} ${-r}l${-across} ${across}`;
  return <path className="sign" d={cross} pathLength={1} />;
}

function Strike({ picture: { layout, info } }: { picture: Picture }) {
  const [from, , to] = spotsNamed(layout, info.line);
  if (!from || !to) return null;
  const beyond = (near: number, far: number) => (near + (near - far) * 0.17) * CELL;
  const start = `${beyond(from.x, to.x)} ${beyond(from.y, to.y)}`;
  const end = `${beyond(to.x, from.x)} ${beyond(to.y, from.y)}`;
  return <path className="strike" d={`M${start}L${end}`} pathLength={1} />;
}

export const tictactoe: Look = {
  ...generic,
  name: "tictactoe",
  sample: sample("square", ["x.o", ".xo", "o.x"]),
  seatNames: ["X", "O"],
  Mark: ({ seat }) => <Sign seat={seat} radius={30} />,
  margin: 10,
  Ground: () => <path className="grid" d="M50 -44v288M150 -44v288M-44 50h288M-44 150h288" />,
  Piece: ({ cell }) => <Sign seat={cell.owner ?? null} radius={23} />,
  Overlay: Strike,
  Controls: undefined,
};
