/** The login address that leads back here. The fragment stays one: it may hold a secret. */
export function loginFor({
  pathname,
  search,
  hash,
}: Pick<Location, "pathname" | "search" | "hash">): string {
  const asked = pathname + search;
  return asked === "/" ? "/login" : `/login?next=${encodeURIComponent(asked)}${hash}`;
}

/** Where the login leads: always a page of this site. */
export function destination({ search, hash }: Pick<Location, "search" | "hash">): string {
  const next = new URLSearchParams(search).get("next") ?? "";
  return /^\/(?!login)\w/.test(next) ? next + hash : "/";
}
