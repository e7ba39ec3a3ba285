import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Pending, Seek } from "../protocol";
import type { RootState } from "../store";

/** The games that this user is waiting to be given, as the server last told them. */
export const pairing = createSlice({
  name: "pairing",
  initialState: {
    pending: { seek: null, rematches: [] } as Pending,
    /** A seek, or its end, that this tab has asked for and the server has yet to confirm. */
    asked: null as { seek: Seek | null } | null,
  },
  reducers: {
    pendingHeard(state, { payload }: PayloadAction<Pending>) {
      state.pending = payload;
    },
    seekAsked(state, { payload }: PayloadAction<Seek | null>) {
      state.asked = { seek: payload };
    },
    seekAnswered(state) {
      state.asked = null;
    },
  },
});

export const { pendingHeard, seekAsked, seekAnswered } = pairing.actions;

export const currentSeek = ({ pairing }: RootState) => (pairing.asked ?? pairing.pending).seek;
