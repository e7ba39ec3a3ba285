import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Status } from "../../client/status";
import type { Credentials, User } from "../protocol";

export const session = createSlice({
  name: "session",
  initialState: { credentials: null as Credentials | null, link: "connecting" as Status },
  reducers: {
    signedIn(state, { payload }: PayloadAction<Credentials>) {
      state.credentials = payload;
    },
    /** In place, so that nothing is drawn again if nothing differs. */
    userChanged(state, { payload: { id, username, guest } }: PayloadAction<User>) {
      const user = state.credentials?.user;
      if (user?.id === id) Object.assign(user, { username, guest });
    },
    signedOut(state) {
      state.credentials = null;
    },
    linkChanged(state, { payload }: PayloadAction<Status>) {
      state.link = payload;
    },
  },
});

export const { signedIn, userChanged, signedOut, linkChanged } = session.actions;
