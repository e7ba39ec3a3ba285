import type { CSSProperties } from "react";
import { useMe } from "../auth/signIn";
import type { League, Standing } from "../protocol";
import { UserName } from "../ui/UserName";
import { counted, pointsText } from "../ui/wording";
import { Countdown } from "./Countdown";
import { decidingTieBreaks } from "./tieBreaks";

const COLUMNS = [
  ["played", "P", "Played"],
  ["wins", "W", "Wins"],
  ["draws", "D", "Draws"],
  ["losses", "L", "Losses"],
  ["headToHead", "H2H", "Head-to-head: points against those level on points"],
  ["sonnebornBerger", "SB", "Sonneborn-Berger, the second tie-break"],
] as const;

const LEGEND = {
  headToHead: "H2H: points from the games among those who are level.",
  sonnebornBerger: "SB: the points of each opponent beaten, and half of those drawn with.",
};

const FAULTS = [
  ["crashes", "crash", "crashes"],
  ["illegalMoves", "illegal move", "illegal moves"],
  ["timeouts", "timeout", "timeouts"],
  ["forfeits", "forfeit", "forfeits"],
] as const;

export function Standings({ league }: { league: League }) {
  const me = useMe();
  const { standings, status, finished, total } = league;
  const hasBegun = status !== "waiting";
  const columns = hasBegun ? COLUMNS : [];
  const deciding = [...decidingTieBreaks(standings)];
  const classOf = (field: string) =>
    deciding.some((each) => each === field) ? `${field} deciding` : field;
  return (
    <section className="card" aria-labelledby="standings">
      <header className="spread padded">
        <h2 id="standings">
          {{ waiting: "Entrants", running: "Standings", finished: "Final table" }[status]}
        </h2>
        <span className="row muted">
          {status === "running" && (
            <progress value={finished} max={total} aria-label="Games played" />
          )}
          {hasBegun ? `${finished} of ${counted(total, "game")}` : `${standings.length} so far`}
        </span>
      </header>
      {standings.length === 0 ? (
        <p className="empty">Players and bots appear here as they join.</p>
      ) : (
        <table
          className="ranking standings"
          aria-labelledby="standings"
          style={{ "--rows": standings.length } as CSSProperties}
        >
          <thead className={hasBegun ? undefined : "unseen"}>
            <tr>
              <th>#</th>
              <th className="name">Entrant</th>
              {columns.map(([field, short, long]) => (
                <th key={field} className={classOf(field)}>
                  <abbr title={long}>{short}</abbr>
                </th>
              ))}
              {hasBegun && <th>Points</th>}
            </tr>
          </thead>
          <tbody>
            {standings.map((row, index) => (
              <tr key={row.user.id} aria-current={row.user.id === me.id}>
                <td>
                  <span className="place" data-place={row.medal ?? undefined}>
                    {hasBegun ? row.rank : index + 1}
                  </span>
                </td>
                <th scope="row" className="name">
                  <span className="entrant">
                    <UserName user={row.user} />
                    <Absence row={row} status={status} />
                  </span>
                  <Faults row={row} />
                </th>
                {columns.map(([field]) => (
                  <td key={field} className={classOf(field)}>
                    {row[field]}
                  </td>
                ))}
                {hasBegun && <td className="key">{pointsText(row.points)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {deciding.length > 0 && (
        <p className="note legend">{deciding.map((field) => LEGEND[field]).join(" ")}</p>
      )}
    </section>
  );
}

function Absence({ row, status }: { row: Standing; status: League["status"] }) {
  if (row.withdrawn) return <small> {row.removed ? "removed" : "withdrawn"}</small>;
  if (row.forfeitAt) {
    return (
      <small className="fault">
        {" "}
        {row.ready ? "offline" : "not ready"}, <Countdown until={row.forfeitAt} /> left
      </small>
    );
  }
  return !row.online && status !== "finished" && <small> offline</small>;
}

function Faults({ row }: { row: Standing }) {
  const faults = FAULTS.flatMap(([field, one, several]) =>
    row[field] ? counted(row[field], one, several) : [],
  );
  return faults.length > 0 && <small className="faults">{faults.join(", ")}</small>;
}
