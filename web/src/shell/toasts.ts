import { createSlice, type PayloadAction } from "@reduxjs/toolkit";

export interface Toast {
  text: string;
  link?: { href: string; text: string };
}

export const toasts = createSlice({
  name: "toasts",
  initialState: [] as Toast[],
  reducers: {
    toasted: (shown, { payload }: PayloadAction<Toast>) => [
      ...shown.filter((toast) => toast.text !== payload.text).slice(-2),
      payload,
    ],
    dismissed: (shown, { payload }: PayloadAction<string>) =>
      shown.filter((toast) => toast.text !== payload),
  },
});

export const { toasted, dismissed } = toasts.actions;
