import type { Look, Picture } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import type { Referee } from "../board/usePicker";
import { heldIn, type Cards } from "../cards/cards";
import { CardTable } from "../cards/CardTable";
import { Hand } from "../cards/Hand";
import { useLingering } from "../cards/tricks";
import type { Scene, State } from "../protocol";
import { UserName } from "../ui/UserName";
import { scoresText } from "../ui/wording";
import type { Reading } from "./games";
import type { Log } from "./log";
import { Clock } from "./Seats";

interface Props {
  look: Look;
  cards: Cards;
  title: string;
  state: State;
  picture: Picture;
  scores: Scene["scores"];
  log: Log;
  names: string[];
  seat: number | null;
  /** The seat at the bottom. */
  near: number;
  isPast: boolean;
  mayMove: boolean;
  pending: string | null;
  referee: Referee;
  /** Null while no clock is to tick. */
  reading: Reading | null;
}

/** A card table with its players around it. */
export function CardArea(props: Props) {
  const { look, cards, state, picture, seat, near, names, isPast, pending, referee } = props;
  const lingering = useLingering(props.log, state.ply, seat);
  const piles = lingering && !isPast ? cards.piles : [];
  const kept = Object.fromEntries(piles.map(({ cell }) => [cell, lingering?.[cell] ?? {}]));
  const isOver = state.status === "over";

  const plates = state.players.map((user, each) => {
    const isMover = state.movers.includes(each);
    const isOut = state.out.includes(each);
    return (
      <div key={each} className={isOut ? "plate out" : "plate"} aria-current={isMover && !isPast}>
        <span className="who">
          <SeatMark look={look} seat={each} />
          <UserName user={user} />
        </span>
        <span className="tally">
          {look.showsScores && (
            <b>
              <span className="unseen">Score </span>
              {scoresText([props.scores[each] ?? 0])}
            </b>
          )}
          {state.clock && !isOver && (
            <Clock
              isMine={false}
              left={state.clock[each] ?? 0}
              running={isMover ? props.reading : null}
            />
          )}
          {!isOver && !isOut && !state.online[each] && <span className="fault">Offline</span>}
          {look.seatFacts?.(picture.info, each).map((fact) => (
            <small key={fact}>{fact}</small>
          ))}
        </span>
      </div>
    );
  });

  return (
    <CardTable
      {...{ look, cards, near, names, plates }}
      picture={{ ...picture, cells: { ...picture.cells, ...kept } }}
      label={`${props.title} table`}
    >
      {seat !== null && !isOver ? (
        <Hand
          {...{ cards, pending, referee }}
          held={heldIn(picture.cells, cards.hands[seat])}
          info={picture.info}
          legal={props.mayMove ? state.legal : []}
        />
      ) : undefined}
    </CardTable>
  );
}
