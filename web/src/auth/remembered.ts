import { BASE } from "../address";
import type { Credentials } from "../protocol";

// Servers under two sub-paths of one host share its storage, but not their users.
const KEY = `hexzones.credentials${BASE}`;
const ACCOUNT_KEY = `hexzones.account${BASE}`;
const ERRAND_KEY = `hexzones.errand${BASE}`;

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

/** Stores the user's new name, in the storage that has their token. */
export function refresh(credentials: Credentials): void {
  try {
    for (const storage of [sessionStorage, localStorage]) {
      if (storage.getItem(KEY)?.includes(credentials.token)) {
        storage.setItem(KEY, JSON.stringify(credentials));
      }
    }
  } catch {
    // Nothing was stored.
  }
}

/** What a tab must still know when it comes back from the provider. */
export interface Errand {
  secret: string;
  invitation?: string;
  stay: boolean;
  /** The page that it left, and the page to go on to. */
  from: string;
  next: string;
}

/** False if storage is blocked. */
export function rememberErrand(errand: Errand | null): boolean {
  try {
    sessionStorage.setItem(ERRAND_KEY, JSON.stringify(errand));
    return true;
  } catch {
    return false;
  }
}

export function recallErrand(): Errand | null {
  try {
    return JSON.parse(sessionStorage.getItem(ERRAND_KEY) ?? "null");
  } catch {
    return null;
  }
}
