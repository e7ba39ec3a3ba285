import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Room } from "../protocol";

/** Ended rooms are remembered for a while, so that older news cannot bring them back. */
const ENDED_KEPT = 300;

export const hasEnded = (room: Room) => room.status === "over" || room.status === "closed";

export const hasGame = (room: Room) => room.status === "started" || room.status === "over";

export const oldestFirst = (a: Room, b: Room) => Date.parse(a.createdAt) - Date.parse(b.createdAt);

/** For someone who wanted a seat in a room that waits no longer. */
export const whyNoSeat = (room: Room) =>
  hasGame(room)
    ? "This game is full: someone else took the last seat."
    : room.declined
      ? "The challenge was declined."
      : "That game was cancelled, or its invitation has expired.";

export const seats = (room: Room, userId: string) =>
  room.players.some((player) => player.id === userId);

/** The newest version of each room heard of, whether from a list, an event or a notice. */
export const rooms = createSlice({
  name: "rooms",
  initialState: { byId: {} as Record<string, Room>, ended: [] as string[] },
  reducers: {
    roomsHeard({ byId, ended }, { payload }: PayloadAction<Room[]>) {
      for (const room of payload) {
        const known = byId[room.id];
        if (known && known.version >= room.version) continue;
        byId[room.id] = room;
        if (hasEnded(room)) ended.push(room.id);
      }
      for (const id of ended.splice(0, Math.max(0, ended.length - ENDED_KEPT))) delete byId[id];
    },
    /** Rooms that a fresh list left out. One that changed while it was fetched stays. */
    roomsMissed({ byId }, { payload }: PayloadAction<Room[]>) {
      for (const room of payload) {
        if (byId[room.id]?.version === room.version) delete byId[room.id];
      }
    },
  },
});

export const { roomsHeard, roomsMissed } = rooms.actions;
