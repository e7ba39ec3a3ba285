import { useEffect, useState } from "react";
import { queries } from "../link/queries";
import type { State, User } from "../protocol";
import { counts } from "./counts";
import { RatingText } from "./RatingText";

const FIRST_ASK_MS = 500;
const MOST_ASKS = 7;

/** A player's rating during a rated game, and afterwards what that game made of it. */
export function SeatRating({ user, state }: { user: User; state: State }) {
  const { data, refetch, isFetching } = queries.useRatingsQuery(user.id);
  const [wasLive] = useState(!state.result);
  const rating = data?.ratings.find(({ kind }) => kind === state.kind);
  const index = rating?.history.findIndex(({ game }) => game === state.id) ?? -1;
  // The rating follows the result, if the game counts at all.
  const [asked, setAsked] = useState(0);
  const isDue = wasLive && counts(state) && index < 0 && asked < MOST_ASKS;
  useEffect(() => {
    if (!isDue || isFetching) return;
    const timer = setTimeout(
      () => {
        setAsked(asked + 1);
        void refetch();
      },
      FIRST_ASK_MS * 2 ** asked,
    );
    return () => clearTimeout(timer);
  }, [isDue, isFetching, asked, refetch]);

  const after = rating?.history[index]?.rating;
  const before = rating?.history[index - 1]?.rating ?? rating?.before;
  if (after === undefined) {
    return (
      wasLive &&
      rating && (
        <small className="rating">
          <RatingText {...rating} />
        </small>
      )
    );
  }
  const change = Math.round(after) - Math.round(before ?? after);
  return (
    <small className="rating">
      <span>{Math.round(after)}</span>
      {change !== 0 && (
        <b className={change > 0 ? "gain" : "fault"}>
          {" "}
          {change > 0 ? `+${change}` : `−${-change}`}
        </b>
      )}
    </small>
  );
}
