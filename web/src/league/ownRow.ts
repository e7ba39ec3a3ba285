import type { League, Standing } from "../protocol";

/** The user's row of the table, unless they have left the league. */
export function ownRow(league: League, userId: string): Standing | undefined {
  return league.standings.find(({ user, withdrawn }) => user.id === userId && !withdrawn);
}
