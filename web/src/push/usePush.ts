import { useEffect, useSyncExternalStore } from "react";
import { CallError } from "../../client/errors";
import { remember } from "../auth/remembered";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { asRefusal } from "../link/refusal";
import type { PushKind } from "../protocol";
import { useAppDispatch, useAppSelector, type Thunk } from "../store";
import { BLOCKED, keepWish, obstacle, subscribe, unsubscribe, wishOf } from "./browser";
import { kindsSet } from "./push";

const NONE_SENT = "This server sends no notifications.";

let lastChange: Promise<unknown> = Promise.resolve();

/** Tells the browser and the server. Changes reach them in the order that they were made. */
const change =
  (kinds: PushKind[]): Thunk<Promise<void>> =>
  async (_, getState) => {
    const { credentials } = getState().session;
    if (!credentials) return;
    const user = credentials.user.id;
    const isSignedIn = () => getState().session.credentials?.token === credentials.token;

    async function turnOn(first: PushKind, ...others: PushKind[]) {
      const { key } = await link.call("push.state");
      if (!key) throw refusal(NONE_SENT);
      const subscription = await subscribe(key).catch(() => {
        throw refusal("This browser could not reach its push service, or has that turned off.");
      });
      if (!isSignedIn()) return;
      await link.call("push.subscribe", { ...subscription, kinds: [first, ...others] });
      keepWish(user, kinds);
    }

    async function turnOff() {
      const endpoint = await unsubscribe(user);
      if (endpoint) await link.call("push.unsubscribe", { endpoint });
    }

    const [first, ...others] = kinds;
    const done = lastChange.then(() => (first ? turnOn(first, ...others) : turnOff()));
    lastChange = done.catch(() => {});
    await done;
    // A notification is of no use if a tap on it leads to the login.
    if (first && isSignedIn()) remember(credentials, true);
  };

/** What the user picks shows at once, and is taken back if it fails. */
const choose =
  (kinds: PushKind[]): Thunk<Promise<void>> =>
  async (dispatch, getState) => {
    const before = getState().push.kinds ?? [];
    if (kinds.length > 0 && before.length === 0) {
      // Browsers ask only straight after a click.
      const answer = await Notification.requestPermission();
      if (answer !== "granted") {
        throw refusal(answer === "denied" ? BLOCKED : "Notifications were not allowed.");
      }
    }
    if (before.length > 0) dispatch(kindsSet(kinds));
    try {
      await dispatch(change(kinds));
      if (before.length === 0) dispatch(kindsSet(kinds));
    } catch (thrown) {
      dispatch(kindsSet(before.length > 0 ? wishOf(getState().session.credentials?.user.id) : []));
      throw thrown;
    }
  };

function refusal(message: string) {
  return new CallError("forbidden", message);
}

/** Renews the subscription at each visit and login, since the browser may have changed it. */
export function usePushRenewal(): void {
  const dispatch = useAppDispatch();
  const user = useAppSelector(({ session }) => session.credentials?.user.id);
  const token = useAppSelector(({ session }) => session.credentials?.token);
  useEffect(() => {
    const wished = () => (!obstacle() && Notification.permission === "granted" ? wishOf(user) : []);
    const show = () => void dispatch(kindsSet(wished()));
    show();
    if (wished().length > 0) {
      dispatch(change(wished())).catch((thrown) => {
        if (asRefusal(thrown).reason !== "unavailable") dispatch(kindsSet([]));
      });
    }
    // Another tab may choose too.
    const onStorage = ({ key }: StorageEvent) => key?.startsWith("hexzones.push") && show();
    addEventListener("storage", onStorage);
    return () => removeEventListener("storage", onStorage);
  }, [dispatch, user, token]);
}

/** A permission is changed in the browser's own dialogs, from which the focus then comes back. */
function onFocus(listener: () => void) {
  addEventListener("focus", listener);
  return () => removeEventListener("focus", listener);
}

/** `kinds` is null until it is known whether notifications can be offered. */
export function usePush() {
  const dispatch = useAppDispatch();
  const kinds = useAppSelector((state) => state.push.kinds);
  const inBrowser = useSyncExternalStore(onFocus, obstacle);
  const { data } = queries.usePushQuery();
  return {
    obstacle: data?.key === null ? NONE_SENT : inBrowser,
    kinds: data ? kinds : null,
    choose: (chosen: PushKind[]) => dispatch(choose(chosen)),
  };
}
