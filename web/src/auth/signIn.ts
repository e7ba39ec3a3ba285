import { link } from "../link/link";
import { queries } from "../link/queries";
import type { Credentials, User } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppSelector, type Thunk } from "../store";
import { forget, recall, remember } from "./remembered";
import { linkChanged, signedIn, signedOut } from "./session";

const LOGOUT_PATIENCE_MS = 3000;

const become =
  (credentials: Credentials | null): Thunk =>
  (dispatch, getState) => {
    const previous = getState().session.credentials;
    if (previous) forget(previous);
    link.connect(credentials);
    dispatch(credentials ? signedIn(credentials) : signedOut());
    dispatch(queries.util.resetApiState());
  };

export const resume = (): Thunk => (dispatch) => {
  link.onStatus = (status) => {
    dispatch(linkChanged(status));
    if (status !== "refused") return;
    dispatch(become(null));
    dispatch(toasted({ text: "You have been logged out." }));
  };
  dispatch(become(recall()));
};

export const signIn =
  (credentials: Credentials, stay: boolean): Thunk =>
  (dispatch) => {
    remember(credentials, stay || credentials.user.guest);
    dispatch(become(credentials));
  };

export const signOut = (): Thunk<Promise<void>> => async (dispatch, getState) => {
  await link.call("auth.logout", {}, AbortSignal.timeout(LOGOUT_PATIENCE_MS)).catch(() => {});
  if (getState().session.credentials) dispatch(become(null));
};

const NOBODY: User = { id: "", username: "", guest: true };

/** For the screens behind the login. */
export function useMe(): User {
  return useAppSelector((state) => state.session.credentials?.user ?? NOBODY);
}
