import { createSlice, type PayloadAction } from "@reduxjs/toolkit";
import type { Thunk } from "../store";

const KEY = "hexzones.preferences";

export interface Preferences {
  theme: "device" | "light" | "dark";
  sound: boolean;
  /** The kind that was last chosen in the lobby. */
  game?: string;
}

function recall(): Preferences {
  const standard: Preferences = { theme: "device", sound: true };
  try {
    return { ...standard, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return standard;
  }
}

/** They belong to the browser, whoever is signed in. */
export const preferences = createSlice({
  name: "preferences",
  initialState: recall,
  reducers: {
    changed: (all, { payload }: PayloadAction<Partial<Preferences>>) => ({ ...all, ...payload }),
  },
});

export const prefer =
  (change: Partial<Preferences>): Thunk =>
  (dispatch, getState) => {
    dispatch(preferences.actions.changed(change));
    try {
      localStorage.setItem(KEY, JSON.stringify(getState().preferences));
    } catch {
      // With storage blocked, the choice lasts until the page is reloaded.
    }
  };
