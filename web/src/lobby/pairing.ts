import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { TimeControl } from "../protocol";

export interface Seek {
  kind: string;
  clock: TimeControl;
}

/** The games that this user is waiting to be given: a quick match, and rematches. */
export const pairing = createSlice({
  name: "pairing",
  initialState: {
    seek: null as Seek | null,
    /** The ids of the users who want a rematch, by game. */
    rematches: {} as Record<string, string[]>,
  },
  reducers: {
    seekChanged(state, { payload }: PayloadAction<Seek | null>) {
      state.seek = payload;
    },
    rematchAsked(state, { payload }: PayloadAction<{ game: string; by: string }>) {
      const asking = (state.rematches[payload.game] ??= []);
      if (!asking.includes(payload.by)) asking.push(payload.by);
    },
    rematchWithdrawn({ rematches }, { payload }: PayloadAction<{ game: string; by: string }>) {
      rematches[payload.game] = rematches[payload.game]?.filter((id) => id !== payload.by) ?? [];
    },
  },
});

export const { seekChanged, rematchAsked, rematchWithdrawn } = pairing.actions;
