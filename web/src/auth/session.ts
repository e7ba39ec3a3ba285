import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Status } from "../../client/status";
import type { Credentials } from "../protocol";

export const session = createSlice({
  name: "session",
  initialState: { credentials: null as Credentials | null, link: "connecting" as Status },
  reducers: {
    signedIn(state, { payload }: PayloadAction<Credentials>) {
      state.credentials = payload;
    },
    signedOut(state) {
      state.credentials = null;
    },
    linkChanged(state, { payload }: PayloadAction<Status>) {
      state.link = payload;
    },
  },
});

export const { signedIn, signedOut, linkChanged } = session.actions;
