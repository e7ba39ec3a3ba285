/** This browser's side of Web Push: its permission, its subscription, and who asked for what. */
import { absolute, BASE } from "../address";
import type { Arguments } from "../../client/calls";
import type { PushKind } from "../protocol";

/** One for each sub-path, as the service worker is. */
const WISH_KEY = `hexzones.push${BASE}`;

type Subscription = Omit<Arguments<"push.subscribe">, "kinds">;

export const BLOCKED =
  "This browser blocks notifications from this site. Allow them in its settings for the site.";

/** Why this browser cannot be notified, if it cannot. */
export function obstacle(): string | null {
  if (!isSecureContext) return "Notifications need an https address, and this server has none.";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    // Only Apple's phones and tablets have this property.
    return "standalone" in navigator && !navigator.standalone
      ? "On an iPhone or iPad, first install the app, and open it from the home screen."
      : "This browser, or this private window, has no notifications.";
  }
  return Notification.permission === "denied" ? BLOCKED : null;
}

/** What this user last chose here. It outlasts a login that expires, but not a logout. */
export function wishOf(user: string | undefined): PushKind[] {
  try {
    const wish = JSON.parse(localStorage.getItem(WISH_KEY) ?? "null");
    return wish && wish.user === user ? wish.kinds : [];
  } catch {
    return [];
  }
}

export function keepWish(user: string, kinds: PushKind[]): void {
  localStorage.setItem(WISH_KEY, JSON.stringify({ user, kinds }));
}

/** The browser's subscription for the server's `key`, made if need be. */
export async function subscribe(key: string): Promise<Subscription> {
  await navigator.serviceWorker.register(absolute("/sw.js"));
  const { pushManager } = await navigator.serviceWorker.ready;
  const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  const old = await pushManager.getSubscription();
  // A server that has started afresh has a new key.
  const oldKey = new Uint8Array(old?.options.applicationServerKey ?? new ArrayBuffer());
  if (old && oldKey.join() !== bytes.join()) await old.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
  const { p256dh = "", auth = "" } = made.toJSON().keys ?? {};
  return { endpoint: made.endpoint, keys: { p256dh, auth } };
}

/** Ends this user's subscription, and clears what it showed. Returns the endpoint that it had. */
export async function unsubscribe(user: string | undefined): Promise<string | undefined> {
  if (wishOf(user).length === 0) return;
  localStorage.removeItem(WISH_KEY);
  const registration = await navigator.serviceWorker.getRegistration(absolute("/"));
  // Another site's, further up on this host, would match too.
  if (registration?.scope !== absolute("/")) return;
  for (const shown of await registration.getNotifications()) shown.close();
  const subscription = await registration.pushManager.getSubscription();
  await subscription?.unsubscribe();
  return subscription?.endpoint;
}
