import { CallError } from "./errors";

/** What may follow the site's root, which a proxy may have put under a sub-path. */
const PAGE =
  /\/((embed\/)?(game|league|user)\/[^/]+|leagues|leaderboard|account|login|kit|index\.html|ws)$/;

/** The root of a server's site, without a slash at the end, from the address of any of its pages. */
export function siteUrl(url: string): string {
  try {
    const address = String(url).trim();
    const { protocol, host, pathname } = new URL(
      address.includes("://") ? address : `http://${address}`,
    );
    const scheme = protocol.replace(/^ws/, "http");
    if (url && /^https?:$/.test(scheme)) {
      return `${scheme}//${host}${pathname.replace(/\/+$/, "").replace(PAGE, "")}`;
    }
  } catch {
    // It is refused below.
  }
  throw new CallError("invalid", `'${url}' is not a server's address, such as http://HOST:PORT.`);
}
