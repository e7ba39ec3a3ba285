/** The look of a game that declares its appearance in Python. */

import { useId, type CSSProperties } from "react";
import { outline, placed, spotsNamed } from "../board/geometry";
import { isCounted, seatClass, type LayerProps, type Look, type PieceProps } from "../board/look";
import type { Appearance, Cell, Layout } from "../protocol";
import { cardLook } from "./cards";
import { inkOn } from "./colours";
import { DeclaredControls } from "./DeclaredControls";
import { factsOf } from "./facts";
import { generic, WinningLine } from "./generic";
import { Chequered, Lined, LINED_MARGIN, Tinted } from "./grounds";
import { imageAddress } from "./images";
import { SeatShape } from "./shapes";

/** As in `theme.css`, which an image cannot see. */
const PLAIN_COLOURS = ["#2f6bd8", "#f0a92e", "#1c8557", "#cb3a62", "#8054d1", "#4cc3c9"];
const NOBODYS_COLOUR = "#6d727c";
/** On a phone, a finger covers more than a cell of a wider board. */
const WIDEST_FOR_A_FINGER = 11;

export function declared(appearance: Appearance): Look {
  const { seats, ground, coordinates } = appearance;
  const pieces = new Map(Object.entries(appearance.pieces));
  const isLined = ground.type === "lined";
  // Such seats are told apart as light and dark, and need no shapes.
  const isTwoSided =
    seats.length === 2 && new Set(seats.map(({ colour }) => colour && inkOn(colour))).size === 2;
  const addresses = new Map<string, string>();

  const colourOf = (seat?: number | null) =>
    seat == null
      ? NOBODYS_COLOUR
      : (seats[seat]?.colour ?? PLAIN_COLOURS[seat % PLAIN_COLOURS.length]!);
  const coloursOf = (seat?: number | null) =>
    ({ "--seat": colourOf(seat), "--on-seat": inkOn(colourOf(seat)) }) as CSSProperties;

  function imageOf(piece: unknown, seat?: number | null): string | undefined {
    const [images, key] = [pieces.get(String(piece))?.images, `${seat} ${piece}`];
    if (images && !addresses.has(key)) {
      const svg = images[(seat ?? 0) % images.length]!;
      addresses.set(key, imageAddress(svg.replaceAll("currentColor", colourOf(seat))));
    }
    return addresses.get(key);
  }

  function Ground({ layout }: { layout: Layout }) {
    const props = { layout, coordinates };
    if (ground.type === "lined") return <Lined ground={ground} {...props} />;
    if (ground.type === "tinted") return <Tinted ground={ground} {...props} />;
    return <Chequered ground={ground} {...props} />;
  }

  function Piece(props: PieceProps) {
    const image = imageOf(props.cell.piece, props.cell.owner);
    if (image) return <image href={image} x={-50} y={-50} width={100} height={100} />;
    return (
      <g style={coloursOf(props.cell.owner)}>
        <generic.Piece {...props} />
      </g>
    );
  }

  function Overlay({ picture, last }: LayerProps) {
    const { layout, cells, info } = picture;
    const owners = ((isCounted(info) && info.territory) || {}) as Record<string, number>;
    return (
      <>
        {layout.cells
          .filter(({ name }) => Object.hasOwn(owners, name))
          .map((spot) => (
            <path
              key={spot.name}
              className={`territory ${seatClass(owners[spot.name])}`}
              style={coloursOf(owners[spot.name])}
              transform={placed(spot)}
              d="M-17-17h34v34h-34z"
            />
          ))}
        {spotsNamed(layout, isLined ? last.slice(-1) : []).map((spot) => (
          <circle
            key={spot.name}
            className="last-stone"
            style={coloursOf(cells[spot.name]?.owner)}
            transform={placed(spot)}
            r={24}
          />
        ))}
        <WinningLine picture={picture} />
      </>
    );
  }

  function spokenCell(cell: Cell): string {
    return pieces.get(String(cell.piece))?.name ?? generic.spokenCell(cell);
  }

  return {
    ...generic,
    name: ground.type,
    seatNames: seats.length > 0 ? seats.map((seat) => seat.name) : generic.seatNames,
    seatsAtTop: seats.flatMap(({ at }, seat) => (at === "top" ? seat : [])),
    Mark: ({ seat }) => (
      <g className="edged" style={coloursOf(seat)}>
        <SeatShape className="body" seat={isTwoSided ? 0 : seat} radius={38} />
      </g>
    ),
    showsScores: appearance.showsScores,
    margin: { chequered: 0, lined: coordinates ? LINED_MARGIN : 0, tinted: 6 }[ground.type],
    Ground,
    Underlay,
    Piece,
    Overlay,
    slides: appearance.slides,
    hitArea: (_spot, layout) => outline(layout.shape, ground.type === "tinted" ? 0.97 : 1),
    confirmsTouch: ({ cells }) =>
      !appearance.slides && cells.some((spot) => spot.x >= WIDEST_FOR_A_FINGER),
    meant: (picked, name, { cells }) =>
      isLined && !appearance.slides && picked.length === 0 && !cells[name] ? name : undefined,
    // A move that is only a cell's name is taken to place the game's first piece there.
    preview: (move, owner) => ({ [move]: { owner, piece: [...pieces.keys()][0] } }),
    Controls: (props) => <DeclaredControls {...{ appearance, imageOf }} {...props} />,
    seatFacts: (info, seat) => factsOf(appearance, info, seat),
    progress: ({ note }) => (typeof note === "string" ? note : null),
    spokenCell,
    spokenState: (name, { info }) => ([info.check].flat().includes(name) ? "in check" : undefined),
    ...(appearance.cards && cardLook(appearance, appearance.cards, imageOf)),
  };
}

/** Under the pieces: the last move, the chosen cells, and a glow for `info.check`. */
function Underlay({ picture: { layout, info }, last, picked }: LayerProps) {
  const glow = useId();
  const cell = outline(layout.shape);
  const shade = (names: string[], className: string) =>
    spotsNamed(layout, [...new Set(names)]).map((spot) => (
      <polygon key={spot.name} className={className} transform={placed(spot)} points={cell} />
    ));
  return (
    <>
      {shade(last, "moved")}
      {shade(picked, "picked")}
      <radialGradient id={glow} r={0.7}>
        <stop offset={0.2} stopColor="#f01414" />
        <stop offset={0.88} stopColor="#b00" stopOpacity={0} />
      </radialGradient>
      {spotsNamed(layout, [info.check].flat()).map((spot) => (
        <polygon
          key={spot.name}
          data-check={spot.name}
          transform={placed(spot)}
          points={cell}
          fill={`url(#${glow})`}
        />
      ))}
    </>
  );
}
