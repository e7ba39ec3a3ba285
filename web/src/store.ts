import {
  combineSlices,
  configureStore,
  type ThunkAction,
  type UnknownAction,
} from "@reduxjs/toolkit";
import { useDispatch, useSelector } from "react-redux";
import { session, signedOut } from "./auth/session";
import { games } from "./game/games";
import { queries } from "./link/queries";
import { pairing } from "./lobby/pairing";
import { rooms } from "./lobby/rooms";
import { turns } from "./lobby/turns";
import { push } from "./push/push";
import { preferences } from "./shell/preferences";
import { toasts } from "./shell/toasts";

const slices = combineSlices(
  session,
  preferences,
  toasts,
  rooms,
  pairing,
  turns,
  push,
  games,
  queries,
);

export type RootState = ReturnType<typeof slices>;
export type Thunk<T = void> = ThunkAction<T, RootState, unknown, UnknownAction>;

export const store = configureStore({
  reducer: (state: RootState | undefined, action: UnknownAction) =>
    slices(signedOut.match(action) ? { api: state?.api } : state, action),
  middleware: (defaults) => defaults().concat(queries.middleware),
});

export const useAppDispatch = useDispatch.withTypes<typeof store.dispatch>();
export const useAppSelector = useSelector.withTypes<RootState>();
