import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { LinkStatus } from "../link/link";
import type { Credentials } from "../protocol";

export const session = createSlice({
  name: "session",
  initialState: { credentials: null as Credentials | null, link: "connecting" as LinkStatus },
  reducers: {
    signedIn(state, { payload }: PayloadAction<Credentials>) {
      state.credentials = payload;
    },
    signedOut(state) {
      state.credentials = null;
    },
    linkChanged(state, { payload }: PayloadAction<LinkStatus>) {
      state.link = payload;
    },
  },
});

export const { signedIn, signedOut, linkChanged } = session.actions;
