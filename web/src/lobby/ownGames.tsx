import { useEffect, useMemo } from "react";
import { shallowEqual } from "react-redux";
import { coalesce } from "../../client/coalesce";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import type { Room, Update } from "../protocol";
import { useAppDispatch, useAppSelector, type Thunk } from "../store";
import { oldestFirst, seats } from "./rooms";
import { byUrgency, listedTurn, turnAfter, turnForgotten, turnsHeard, waitsFor } from "./turns";

const MOST_FOLLOWED = 200;
const RETRY_MS = 10_000;

/** Follows one game, and returns the function that stops it. */
type Follower = (id: string, seat: number) => () => void;

/** This user's newest games in play. */
function useOwnGames(): Room[] {
  const me = useMe();
  const byId = useAppSelector(({ rooms }) => rooms.byId);
  return useMemo(
    () =>
      Object.values(byId)
        .filter((room) => room.status === "started" && seats(room, me.id))
        .sort(oldestFirst)
        .slice(-MOST_FOLLOWED),
    [byId, me.id],
  );
}

/** The games that wait for this user's move, the most urgent first. */
export function useWaitingGames(): Room[] {
  const me = useMe();
  const games = useOwnGames();
  return useAppSelector(
    ({ turns }) => byUrgency(me.id, games, turns).filter((room) => waitsFor(me.id, room, turns)),
    shallowEqual,
  );
}

/** It subscribes before it asks, and the games that are subscribed meanwhile share one call. */
const turnFollower = (): Thunk<Follower> => (dispatch) => {
  const followed = new Set<string>();
  const unasked = new Set<string>();

  const ask = coalesce(async () => {
    const ids = [...unasked].filter((id) => followed.has(id));
    unasked.clear();
    if (ids.length === 0) return;
    try {
      const { games } = await link.call("games.turns", { ids });
      const known = games.filter(({ id }) => followed.has(id));
      const now = Date.now();
      dispatch(turnsHeard(Object.fromEntries(known.map((g) => [g.id, listedTurn(g, now)]))));
    } catch (thrown) {
      if (!["unavailable", "rate_limited"].includes(asRefusal(thrown).reason)) return;
      ids.forEach((id) => unasked.add(id));
      setTimeout(ask, RETRY_MS);
    }
  });

  return (id, seat) => {
    const leaving = new AbortController();
    function onEvent(update: Update) {
      dispatch(turnsHeard({ [id]: turnAfter(update, seat, Date.now()) }));
    }
    function onSubscribed() {
      unasked.add(id);
      void ask();
    }
    followed.add(id);
    link.follow(`game.${id}.update`, { onEvent, onSubscribed }, leaving.signal);
    return () => {
      leaving.abort();
      followed.delete(id);
      dispatch(turnForgotten(id));
    };
  };
};

/** Keeps the store's turns current, for all of this user's games. */
export function TurnFollowers() {
  const dispatch = useAppDispatch();
  const me = useMe();
  const follow = useMemo(() => dispatch(turnFollower()), [dispatch]);
  return useOwnGames().map(({ id, players }) => (
    <Follow key={id} {...{ id, follow }} seat={players.findIndex((each) => each.id === me.id)} />
  ));
}

function Follow({ id, seat, follow }: { id: string; seat: number; follow: Follower }) {
  useEffect(() => follow(id, seat), [follow, id, seat]);
  return null;
}
