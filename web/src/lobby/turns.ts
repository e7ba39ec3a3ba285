import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Room, State } from "../protocol";

export type Turn = Pick<State, "seq" | "turn">;

/** Whose move it is in each of this user's games, by id. */
export const turns = createSlice({
  name: "turns",
  initialState: {} as Record<string, Turn>,
  reducers: {
    turnHeard(known, { payload: { id, seq, turn } }: PayloadAction<Turn & { id: string }>) {
      if (seq >= (known[id]?.seq ?? 0)) known[id] = { seq, turn };
    },
    turnForgotten(known, { payload: id }: PayloadAction<string>) {
      delete known[id];
    },
  },
});

export const { turnHeard, turnForgotten } = turns.actions;

/** A paused game waits too: its player can come back to it. */
export function waitsFor(userId: string, room: Room, known: Record<string, Turn>): boolean {
  return room.status === "started" && room.players[known[room.id]?.turn ?? -1]?.id === userId;
}
