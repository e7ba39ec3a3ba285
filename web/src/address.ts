/** Where the site is. Paths elsewhere leave out the sub-path under which a proxy may serve it. */
import { navigate, useLocationProperty } from "wouter/use-browser-location";

// The router points the page's <base> at the site's root. Unit tests have no page.
const root = new URL(globalThis.document?.baseURI ?? "http://localhost/");

export const ORIGIN = root.origin;
/** Empty, or a sub-path such as `/games`. */
export const BASE = root.pathname.replace(/\/$/, "");

/** The whole address of a path of this site, to fetch, show or copy. */
export function absolute(path: string): string {
  return ORIGIN + BASE + path;
}

export function here(): Pick<Location, "pathname" | "search" | "hash"> {
  const { pathname, search, hash } = location;
  return { pathname: pathname.slice(BASE.length) || "/", search, hash };
}

/** For code outside a component. Inside one, wouter knows the sub-path. */
export function goTo(path: string, options?: { replace: boolean }): void {
  navigate(BASE + path, options);
}

/** The address's fragment, which can change without a reload. */
export function useHash(): string {
  return useLocationProperty(() => location.hash);
}

export function leaveSite(url: string): void {
  location.assign(url);
}

export function reload(): void {
  location.reload();
}

/** Without the full stop, bracket or quotation mark that a chat app glued to a link's end. */
export function unglued({ pathname, search, hash }: ReturnType<typeof here>): string {
  // No path holds such a character, nor does a secret that the server made.
  const path = pathname.replace(/[^\w/-].*/, "");
  return path + search + hash.replace(/^(#(?:secret|link)=[0-9a-f]{16,})[^\w-].*/, "$1");
}
