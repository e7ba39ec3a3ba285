import { goTo } from "../address";
import { link } from "../link/link";
import { linkHeard, queries } from "../link/queries";
import type { Credentials, User } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppSelector, type Thunk } from "../store";
import { forget, recall, remember } from "./remembered";
import { signedIn, signedOut } from "./session";

const LOGOUT_PATIENCE_MS = 3000;

/** Changes who the page is signed in as, without remembering it. */
export const become =
  (credentials: Credentials | null): Thunk =>
  (dispatch, getState) => {
    const previous = getState().session.credentials;
    if (previous) forget(previous);
    link.connect(credentials && { authid: credentials.user.id, ticket: credentials.token });
    if (previous) dispatch(signedOut());
    if (credentials) dispatch(signedIn(credentials));
    dispatch(queries.util.resetApiState());
  };

/** The page that was open is not for whoever signs in next: it could seat them in a game. */
const leave = (): Thunk => (dispatch) => {
  dispatch(become(null));
  goTo("/login", { replace: true });
};

export const resume = (): Thunk => (dispatch) => {
  // Someone who follows a link with an expired token still wants that link.
  let wasAdmitted = false;
  link.onStatus = (status) => {
    dispatch(linkHeard(status));
    wasAdmitted ||= status === "open";
    if (status !== "refused") return;
    dispatch(wasAdmitted ? leave() : become(null));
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
  if (getState().session.credentials) dispatch(leave());
};

const NOBODY: User = { id: "", username: "", guest: true };

/** For the screens behind the login. */
export function useMe(): User {
  return useAppSelector((state) => state.session.credentials?.user ?? NOBODY);
}
