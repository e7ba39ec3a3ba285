import { X } from "lucide-react";
import type { ControlsProps } from "../board/look";
import { besidesCells } from "../board/picking";
import type { Appearance } from "../protocol";
import { factsOf } from "./facts";
import { MoveList } from "./MoveList";

/** Up to this many choices without a piece keep their buttons, whether or not they are legal. */
const MOST_STANDING = 4;

interface Props extends ControlsProps {
  appearance: Appearance;
  imageOf(piece: string, seat: number): string | undefined;
}

/** Under a declared board: the choices that clicks leave open, and the game's facts. */
export function DeclaredControls({ appearance, imageOf, picture, picker, seat }: Props) {
  const choices = new Map(Object.entries(appearance.choices));
  const plain = [...choices].filter(([, choice]) => choice.piece === null);
  const standing = new Map(plain.length <= MOST_STANDING ? plain : []);
  const place = (key: string) => (choices.has(key) ? [...choices.keys()].indexOf(key) : Infinity);
  const ready = picker.ready
    .map((move) => ({ move, key: besidesCells(move, picker.picked) }))
    .sort((a, b) => place(a.key) - place(b.key) || 0);
  const isAsked = picker.picked.length > 0 && picker.targets.size === 0 && ready.length > 1;
  const hasCells = picture.layout.cells.length > 0;

  const buttons = (isAsked ? ready : ready.filter(({ key }) => !standing.has(key))).map(
    ({ move, key }, index) => {
      const choice = choices.get(key);
      const image = choice?.piece ? imageOf(choice.piece, seat ?? 0) : undefined;
      return (
        <button
          key={move}
          className={image ? "button pictured" : "button primary"}
          autoFocus={isAsked && index === 0}
          onClick={() => picker.play(move)}
        >
          {image && <img src={image} alt="" />}
          {choice?.label ?? (picker.asks ? `Play ${move.toUpperCase()}` : move)}
        </button>
      );
    },
  );

  return (
    <>
      {seat !== null && !hasCells && typeof picture.info.text === "string" ? (
        <MoveList picker={picker} labelOf={(move) => choices.get(move)?.label ?? move} />
      ) : (
        seat !== null && (
          <>
            {[...standing].map(([key, { label }]) => {
              const move = ready.find((each) => each.key === key)?.move;
              return (
                <button
                  key={key}
                  className="button standing"
                  aria-disabled={!move}
                  onClick={() => move && picker.play(move)}
                >
                  {label}
                </button>
              );
            })}
            {isAsked ? (
              <div className="asked" role="group" aria-label="Choose one">
                {buttons}
                <button className="button icon" aria-label="Cancel" onClick={picker.clear}>
                  <X />
                </button>
              </div>
            ) : (
              buttons
            )}
          </>
        )
      )}
      {factsOf(appearance, picture.info, null).map((fact) => (
        <span key={fact} className="tag">
          {fact}
        </span>
      ))}
      {picker.objection && (
        <p className="objection" role="alert">
          {picker.objection}
        </p>
      )}
    </>
  );
}
