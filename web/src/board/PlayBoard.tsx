import { useMemo } from "react";
import { Board } from "./Board";
import { spotsNamed } from "./geometry";
import { routeFinder, seatClass, type Look, type Picture } from "./look";
import { carried } from "./motion";
import { Targets } from "./Targets";
import { useDrag } from "./useDrag";
import type { Picker } from "./usePicker";

interface Props {
  look: Look;
  picture: Picture;
  label: string;
  picker: Picker;
  /** The viewer's seat, unless they only watch. */
  seat: number | null;
  pending: string | null;
}

/** A board that takes moves. A piece that slides goes along as its move is picked. */
export function PlayBoard({ look, picture, label, picker, seat, pending }: Props) {
  const { layout } = picture;
  const route = pending ? routeFinder(look, layout)(pending) : picker.picked;
  const [from, to] = look.slides ? [route[0], route.at(-1)] : [];
  const cells = useMemo(() => carried(picture.cells, from, to), [picture.cells, from, to]);
  const { layerRef, handRef, handlers, lifted, dropped } = useDrag(
    layout,
    picker,
    (name) =>
      !!look.slides &&
      Object.hasOwn(cells, name) &&
      !pending &&
      (name === to || picker.starts(name)),
  );
  const [inHand] = spotsNamed(layout, [lifted]).filter(({ name }) => Object.hasOwn(cells, name));
  const handling = {
    lifted,
    dropped: dropped === to ? dropped : undefined,
    pending: pending ? to : undefined,
  };
  return (
    <Board {...{ look, label, handling }} picture={{ ...picture, cells }} picked={route}>
      {seat !== null && (
        <g ref={layerRef} className={inHand ? "dragging" : undefined} {...handlers}>
          <Targets {...{ look, picture, picker, seat, pending }} />
          <g ref={handRef} className="in-hand" aria-hidden>
            {inHand && (
              <g className={seatClass(cells[inHand.name]!.owner)}>
                <look.Piece cell={cells[inHand.name]!} spot={inHand} layout={layout} />
              </g>
            )}
          </g>
        </g>
      )}
    </Board>
  );
}
