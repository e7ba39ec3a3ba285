import { Trophy } from "lucide-react";
import type { CSSProperties } from "react";
import type { League } from "../protocol";
import { UserName } from "../ui/UserName";
import { pointsText } from "../ui/wording";

/** The medals of a finished league. Those who share a place share its step. */
export function Podium({ league }: { league: League }) {
  const steps = [1, 2, 3]
    .map((place) => ({ place, rows: league.standings.filter(({ medal }) => medal === place) }))
    .filter(({ rows }) => rows.length > 0);
  if (steps.length === 0) return null;
  return (
    <ol className="card podium" aria-label="Winners">
      {steps.map(({ place, rows }) => (
        <li key={place} value={place}>
          {place === 1 && <Trophy />}
          {rows.map(({ user }) => (
            <UserName key={user.id} user={user} />
          ))}
          {league.format !== "knockout" && (
            <small>
              {pointsText(rows[0]!.points)} {rows[0]!.points <= 1 ? "point" : "points"}
              {rows.length > 1 && " each"}
            </small>
          )}
          <span className="place" data-place={place} style={{ "--rank": place } as CSSProperties}>
            {place}
          </span>
        </li>
      ))}
    </ol>
  );
}
