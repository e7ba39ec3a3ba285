import { coalesce } from "../../client/coalesce";
import { goTo } from "../address";
import { link } from "../link/link";
import { linkHeard, queries } from "../link/queries";
import type { Credentials, User } from "../protocol";
import { unsubscribe } from "../push/browser";
import { toasted } from "../shell/toasts";
import { useAppSelector, type Thunk } from "../store";
import { forget, recall, refresh, remember } from "./remembered";
import { signedIn, signedOut, userChanged } from "./session";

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
export const leave = (): Thunk => (dispatch) => {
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

/** Notes the signed-in user's new name, or that they are no longer a guest. */
export const changeMe =
  (user: User): Thunk =>
  (dispatch, getState) => {
    dispatch(userChanged(user));
    const { credentials } = getState().session;
    if (credentials) refresh(credentials);
  };

/** A guest always stays signed in. An account does so only if asked. */
export const upgraded =
  (user: User, stay: boolean): Thunk =>
  (dispatch, getState) => {
    dispatch(userChanged(user));
    const { credentials } = getState().session;
    if (!credentials) return;
    forget(credentials);
    remember(credentials, stay);
  };

/** Keeps up with what another tab, or an admin, does to the user. Returns what stops it. */
export const followMe =
  (userId: string): Thunk<() => void> =>
  (dispatch) => {
    const leaving = new AbortController();
    const ask = coalesce(() =>
      link.call("auth.me", {}, leaving.signal).then(
        (me) => {
          dispatch(changeMe(me));
          dispatch(queries.util.updateQueryData("me", undefined, () => me));
        },
        () => {},
      ),
    );
    link.follow(
      `user.${userId}.notice`,
      { onEvent: ({ type }) => type === "account" && void ask(), onSubscribed: () => void ask() },
      leaving.signal,
    );
    return () => leaving.abort();
  };

export const signOut = (): Thunk<Promise<void>> => async (dispatch, getState) => {
  void unsubscribe(getState().session.credentials?.user.id).catch(() => {});
  await link.call("auth.logout", {}, AbortSignal.timeout(LOGOUT_PATIENCE_MS)).catch(() => {});
  if (getState().session.credentials) dispatch(leave());
};

const NOBODY: User = { id: "", username: "", guest: true };

/** For the screens behind the login. */
export function useMe(): User {
  return useAppSelector((state) => state.session.credentials?.user ?? NOBODY);
}
