import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { PushKind } from "../protocol";

export const KINDS: Record<PushKind, string> = {
  turn: "It is my turn in a slow game",
  time: "My time in a slow game is running out",
  challenge: "Somebody challenges me",
  league: "A league's round starts",
};

export const ALL_KINDS = Object.keys(KINDS) as PushKind[];

/** What this browser is told of. It is null until that is known, and empty if it is nothing. */
export const push = createSlice({
  name: "push",
  initialState: { kinds: null as PushKind[] | null },
  reducers: {
    kindsSet(state, { payload }: PayloadAction<PushKind[]>) {
      state.kinds = payload;
    },
  },
});

export const { kindsSet } = push.actions;
