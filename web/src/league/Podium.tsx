import { Trophy } from "lucide-react";
import type { CSSProperties } from "react";
import type { League } from "../protocol";
import { UserName } from "../ui/UserName";
import { pointsText } from "../ui/wording";

/** The first three of a finished league. Those who share a rank stand equally high. */
export function Podium({ league }: { league: League }) {
  return (
    <ol className="card podium" aria-label="Winners">
      {league.standings.slice(0, 3).map(({ user, rank, points }) => (
        <li key={user.id}>
          {rank === 1 && <Trophy />}
          <UserName user={user} />
          <small>
            {pointsText(points)} {points > 0 && points <= 1 ? "point" : "points"}
          </small>
          <span className="place" data-place={rank} style={{ "--rank": rank } as CSSProperties}>
            {rank}
          </span>
        </li>
      ))}
    </ol>
  );
}
