import { link } from "../link/link";
import type { Cursor, Room } from "../protocol";
import type { Thunk } from "../store";
import { hasEnded, roomsHeard, roomsMissed, seats } from "./rooms";

/** Pages of open rooms that the lobby loads. */
const MOST_PAGES = 5;

type Page = { rooms: Room[]; next?: Cursor };

/** Replaces the known rooms that a list `covers` with what the list holds now. */
const refresh =
  (
    pages: AsyncIterable<Page>,
    mostPages: number,
    covers: (room: Room) => boolean,
  ): Thunk<Promise<Room[]>> =>
  async (dispatch, getState) => {
    const before = Object.values(getState().rooms.byId).filter(covers);
    const listed: Room[] = [];
    let fetched = 0;
    for await (const page of pages) {
      listed.push(...page.rooms);
      if (++fetched === mostPages) break;
    }
    const ids = new Set(listed.map((room) => room.id));
    dispatch(roomsMissed(before.filter((room) => !ids.has(room.id))));
    dispatch(roomsHeard(listed));
    return listed;
  };

export const refreshMine = (userId: string, signal: AbortSignal) =>
  refresh(
    link.pages("lobby.mine", {}, signal),
    Infinity,
    (room) => seats(room, userId) && !hasEnded(room),
  );

export const refreshPublic = (status: "waiting" | "started", userId: string, signal: AbortSignal) =>
  refresh(
    link.pages("lobby.list", { status }, signal),
    status === "waiting" ? MOST_PAGES : 1,
    (room) => room.status === status && !seats(room, userId),
  );
