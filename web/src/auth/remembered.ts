import { BASE } from "../address";
import type { Credentials } from "../protocol";

// Servers under two sub-paths of one host share its storage, but not their users.
const KEY = `hexzones.credentials${BASE}`;
const ACCOUNT_KEY = `hexzones.account${BASE}`;

export function recall(): Credentials | null {
  try {
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "null");
    return stored?.token && stored.user?.id ? stored : null;
  } catch {
    return null;
  }
}

/** For this tab only, unless `stay`. */
export function remember(credentials: Credentials, stay: boolean): void {
  try {
    (stay ? localStorage : sessionStorage).setItem(KEY, JSON.stringify(credentials));
    if (!credentials.user.guest) localStorage.setItem(ACCOUNT_KEY, "true");
  } catch {
    // With storage blocked, the sign-in lasts until the page is reloaded.
  }
}

/** Whether an account has been used in this browser. Whose it was is not kept. */
export function knowsAccount(): boolean {
  try {
    return localStorage.getItem(ACCOUNT_KEY) !== null;
  } catch {
    return false;
  }
}

/** Leaves alone a sign-in that another tab made since. */
export function forget({ token }: Credentials): void {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      if (storage.getItem(KEY)?.includes(token)) storage.removeItem(KEY);
    }
  } catch {
    // Nothing was stored.
  }
}
