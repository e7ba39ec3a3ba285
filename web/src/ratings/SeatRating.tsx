import { useEffect, useState } from "react";
import { queries } from "../link/queries";
import type { State, User } from "../protocol";
import { RatingText } from "./RatingText";

const ASK_AGAIN_MS = 1500;

/** A player's rating during a rated game, and afterwards what that game made of it. */
export function SeatRating({ user, state }: { user: User; state: State }) {
  const { data, refetch, isFetching } = queries.useRatingsQuery(user.id);
  const [wasLive] = useState(!state.result);
  const rating = data?.ratings.find(({ kind }) => kind === state.kind);
  const index = rating?.history.findIndex(({ game }) => game === state.id) ?? -1;
  const isDue = wasLive && !!state.result && state.result.reason !== "aborted" && index < 0;
  useEffect(() => {
    if (!isDue || isFetching) return;
    const timer = setTimeout(refetch, ASK_AGAIN_MS);
    return () => clearTimeout(timer);
  }, [isDue, isFetching, refetch]);

  const [before, after] = [index - 1, index].map((at) => rating?.history[at]?.rating);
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
