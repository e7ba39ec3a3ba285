import { useState, type CSSProperties } from "react";
import { useMe } from "../auth/signIn";
import type { League, Standing } from "../protocol";
import { UserName } from "../ui/UserName";
import { counted, pointsText } from "../ui/wording";
import { Countdown } from "./Countdown";
import { scoringText } from "./formats";
import { isSought, NameSearch } from "./NameSearch";
import { Pager, usePages } from "./Pager";
import { decidingTieBreaks } from "./tieBreaks";
import { useProjectorRows } from "./useProjector";

/** A longer table comes in pages. */
const MOST_UNPAGED = 30;
const PAGE = 20;

const COUNTS = [
  ["played", "P", "Played"],
  ["wins", "W", "Wins"],
  ["draws", "D", "Draws"],
  ["losses", "L", "Losses"],
] as const;

const FAULTS = [
  ["crashes", "crash", "crashes"],
  ["illegalMoves", "illegal move", "illegal moves"],
  ["timeouts", "timeout", "timeouts"],
  ["forfeits", "forfeit", "forfeits"],
] as const;

export function Standings({ league }: { league: League }) {
  const me = useMe();
  const { standings, status } = league;
  const hasBegun = status !== "waiting";
  const projected = useProjectorRows();
  const isLong = standings.length > (projected ?? MOST_UNPAGED);
  const size = projected ?? (isLong ? PAGE : MOST_UNPAGED);
  const [typed, setTyped] = useState("");
  const found =
    isLong && typed && !projected
      ? standings.filter(({ user }) => isSought(user, typed))
      : standings;
  const pages = usePages(found, size);
  const onPage = new Set(pages.shown);
  const rows = standings.filter((row) => onPage.has(row) || (row.user.id === me.id && !projected));

  const deciding = decidingTieBreaks(pages.shown);
  const tieBreaks = (hasBegun ? league.tieBreaks : []).map((tieBreak, index) => ({
    ...tieBreak,
    className: `tie-break ${tieBreak.name} ${deciding.has(index) ? "deciding" : ""}`,
  }));
  const counts = hasBegun ? COUNTS : [];
  const scoring = hasBegun && league.format !== "knockout" && scoringText(league);
  return (
    <section className="card table-card" aria-labelledby="standings">
      <header className="spread padded">
        <h2 id="standings">
          {{ waiting: "Entrants", running: "Standings", finished: "Final table" }[status]}
        </h2>
        <Progress league={league} />
      </header>
      {isLong && (
        <div className="list-tools">
          <NameSearch typed={typed} onType={(text) => (setTyped(text), pages.turnTo(null))} />
          <Pager pages={pages} of="the table" />
        </div>
      )}
      {standings.length === 0 ? (
        <p className="empty">Players and bots appear here as they join.</p>
      ) : (
        <table
          className={isLong ? "ranking standings long" : "ranking standings"}
          aria-labelledby="standings"
          style={{ "--rows": Math.min(size, standings.length) } as CSSProperties}
        >
          <thead className={hasBegun ? undefined : "unseen"}>
            <tr>
              <th>#</th>
              <th className="name">Entrant</th>
              {counts.map(([field, short, long]) => (
                <th key={field} className={field}>
                  <abbr title={long}>{short}</abbr>
                </th>
              ))}
              {tieBreaks.map(({ name, short, title, className }) => (
                <th key={name} className={className}>
                  <abbr title={title}>{short}</abbr>
                </th>
              ))}
              {hasBegun && <th>Points</th>}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <tr key={row.user.id} aria-current={row.user.id === me.id}>
                <td>
                  <span className="place" data-place={medalOf(row, league)}>
                    {hasBegun ? row.rank : standings.indexOf(row) + 1}
                  </span>
                </td>
                <th scope="row" className="name">
                  <span className="entrant">
                    <UserName user={row.user} />
                    <Absence row={row} league={league} />
                  </span>
                  <Faults row={row} />
                </th>
                {counts.map(([field]) => (
                  <td key={field} className={field}>
                    {row[field]}
                  </td>
                ))}
                {tieBreaks.map(({ name, className }, index) => (
                  <td key={name} className={className}>
                    {row.tieBreaks[index]}
                  </td>
                ))}
                {hasBegun && <td className="key">{pointsText(row.points)}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {standings.length > 0 && found.length === 0 && <p className="empty">Nobody has that name.</p>}
      {(scoring || tieBreaks.length > 0) && (
        <ul className="note legend">
          {scoring && <li>{scoring}</li>}
          {tieBreaks.map(({ name, short, title, about, className }) => (
            <li key={name} className={className}>
              <b>{`${short}, ${title}:`}</b> {about}
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** None while it says little: early on half the table may be first, and a knockout is won last. */
function medalOf({ medal }: Standing, { status, format, standings }: League): number | undefined {
  if (!medal || status === "finished") return medal ?? undefined;
  const isCommon = standings.filter((row) => row.medal === medal).length > 3;
  return isCommon || format === "knockout" ? undefined : medal;
}

function Progress({ league }: { league: League }) {
  const { status, format, finished, total, standings, roster } = league;
  if (status === "waiting") {
    const expected = roster > 0 ? `, ${roster} on the roster` : "";
    return <span className="muted">{`${standings.length} so far${expected}`}</span>;
  }
  if (format !== "round_robin")
    return <span className="muted">{counted(finished, "game")} played</span>;
  return (
    <span className="row muted">
      {status === "running" && <progress value={finished} max={total} aria-label="Games played" />}
      {finished} of {counted(total, "game")}
    </span>
  );
}

function Absence({ row, league: { status, format } }: { row: Standing; league: League }) {
  if (row.withdrawn) return <small> {row.removed ? "removed" : "withdrawn"}</small>;
  if (status === "finished") return null;
  if (row.eliminated) return <small> out</small>;
  if (row.forfeitAt) {
    return (
      <small className="fault">
        {" "}
        {row.ready ? "offline" : "not ready"}, <Countdown until={row.forfeitAt} /> left
      </small>
    );
  }
  if (row.resting) return <small> {format === "arena" ? "paused" : "sits out"}</small>;
  return !row.online && <small> offline</small>;
}

function Faults({ row }: { row: Standing }) {
  const faults = FAULTS.flatMap(([field, one, several]) =>
    row[field] ? counted(row[field], one, several) : [],
  );
  return faults.length > 0 && <small className="faults">{faults.join(", ")}</small>;
}
