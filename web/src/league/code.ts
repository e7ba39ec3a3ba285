/** The personal link of a row of the roster. */

export function personalPath(league: string, code: string): string {
  return `/league/${league}#${new URLSearchParams({ code })}`;
}

/** The code in a personal link, or in the end of one. */
export function codeIn(address: string): string | null {
  return new URLSearchParams(/#(.*)/.exec(address)?.[1]).get("code");
}
