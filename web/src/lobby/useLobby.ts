import { useEffect, useState } from "react";
import { coalesce } from "../../client/coalesce";
import { link } from "../link/link";
import type { Room } from "../protocol";
import { useAppDispatch, useAppSelector } from "../store";
import { refreshMine, refreshPublic } from "./lists";
import { hasEnded, oldestFirst, roomsHeard, seats } from "./rooms";
import { byUrgency } from "./turns";

/** The live lists of rooms. It subscribes before it lists, so nothing falls between. */
export function useLobby(userId: string) {
  const dispatch = useAppDispatch();
  const [isListed, setListed] = useState(false);
  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const list = coalesce(async () => {
      await Promise.allSettled([
        dispatch(refreshMine(userId, signal)),
        dispatch(refreshPublic("waiting", userId, signal)),
        dispatch(refreshPublic("started", userId, signal)),
      ]);
      setListed(true);
    });
    const onEvent = (room: Room) => dispatch(roomsHeard([room]));
    link.follow("lobby.update", { onEvent, onSubscribed: list }, signal);
    return () => leaving.abort();
  }, [dispatch, userId]);

  const byId = useAppSelector((state) => state.rooms.byId);
  const turns = useAppSelector((state) => state.turns);
  const live = Object.values(isListed ? byId : {})
    .filter((room) => !hasEnded(room))
    .sort(oldestFirst);
  const others = live.filter((room) => !room.private && !seats(room, userId));
  return {
    isListed,
    mine: byUrgency(
      userId,
      live.filter((room) => seats(room, userId)),
      turns,
    ),
    open: others.filter((room) => room.status === "waiting" && !room.hostOffline),
    watchable: others.filter((room) => room.status === "started" && !room.locked),
  };
}
