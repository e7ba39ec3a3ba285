import { useRef, type ReactNode } from "react";
import type { Look, Picture } from "../board/look";
import { PlayBoard } from "../board/PlayBoard";
import { usePicker, type Referee } from "../board/usePicker";
import type { State } from "../protocol";
import { spendClick } from "../ui/doubleClick";
import { useKeys } from "../ui/useKeys";

const NO_MOVES: string[] = [];

interface Props {
  look: Look;
  title: string;
  state: State;
  picture: Picture;
  seat: number | null;
  mayMove: boolean;
  pending: string | null;
  referee: Referee;
  /** Given while an earlier position of a game in progress is shown. */
  onReturn?(): void;
  /** Takes the place of the board. */
  children?: ReactNode;
}

/** The board, with the game's own controls under it. */
export function PlayArea(props: Props) {
  const { look, state, picture, pending, referee, onReturn } = props;
  const area = useRef<HTMLElement>(null);
  const seat = state.status === "over" ? null : props.seat;
  const legal = props.mayMove ? state.legal : NO_MOVES;

  /** The control that had the focus is about to go. */
  function focusBoard() {
    if (!document.activeElement?.closest(".controls")) return;
    area.current
      ?.querySelector<SVGElement>('.board [tabindex="0"]')
      ?.focus({ preventScroll: true });
  }

  const position = { picture, legal, turn: state.turn, isSending: pending !== null };
  const picker = usePicker(look, position, {
    ...referee,
    play(move) {
      focusBoard();
      referee.play(move);
    },
  });
  useKeys({
    Escape() {
      focusBoard();
      picker.clear();
    },
  });

  return (
    <section ref={area} className="play-area" aria-label="Board" data-status={state.status}>
      {props.children ?? (
        <PlayBoard {...{ look, picture, picker, seat, pending }} label={`${props.title} board`} />
      )}
      {look.Controls && (
        <div className="controls">
          <look.Controls picture={picture} picker={picker} seat={seat} />
        </div>
      )}
      {onReturn && (
        <button
          className="button primary return"
          onClick={() => {
            spendClick();
            onReturn();
          }}
        >
          Back to the current position
        </button>
      )}
    </section>
  );
}
