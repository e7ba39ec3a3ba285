import { Flag } from "lucide-react";
import { useEffect, useRef } from "react";
import { Link, useSearchParams } from "wouter";
import { Section } from "../account/Section";
import { useAction } from "../link/useAction";
import type { QuotedLine } from "../protocol";
import { COMPLAINTS } from "../report/ReportButton";
import { Segments } from "../ui/fields";
import { Placeholder } from "../ui/Placeholder";
import { nameOf, UserName } from "../ui/UserName";
import { Moment, Rows, UserLink } from "./parts";
import { admin, useChange } from "./queries";
import { UserCard } from "./UserCard";

export function ReportsPage() {
  const [search, setSearch] = useSearchParams();
  const closed = search.has("closed");
  const list = admin.useReportsInfiniteQuery(closed);
  const empty = closed ? "No report has been closed." : "No report is waiting.";
  return (
    <>
      <Segments
        label="Show"
        hideLabel
        value={closed}
        choices={[
          [false, "Open"],
          [true, "Closed"],
        ]}
        onChange={(wanted) => setSearch(wanted ? "closed" : "", { replace: true })}
      />
      <Rows label="Reports" empty={empty} list={list} itemsOf={(page) => page.reports}>
        {(report) => (
          <Link href={`/admin/reports/${report.id}`}>
            <span className="text">
              <b>
                <UserName user={report.user} />
              </b>
              <small>
                By <bdi>{nameOf(report.by)}</bdi> · <Moment at={report.createdAt} />
              </small>
            </span>
            <span className="tag">{COMPLAINTS[report.reason]}</span>
          </Link>
        )}
      </Rows>
    </>
  );
}

export function ReportPage({ id }: { id: string }) {
  const { data: report, error } = admin.useReportQuery(id);
  const change = useChange();
  const { run } = useAction();
  if (!report || error) return <Placeholder error={error} />;
  return (
    <>
      <Section
        title={`${report.closed ? "Closed report" : "Report"}: ${COMPLAINTS[report.reason]}`}
      >
        <p>
          <UserLink user={report.by} /> reported <UserLink user={report.user} /> on{" "}
          <Moment at={report.createdAt} />.
        </p>
        {report.note && <blockquote dir="auto">{report.note}</blockquote>}
        {report.game && <Excerpt lines={report.chat} subject={report.user.id} />}
        <div className="row">
          <button
            className={report.closed ? "button" : "button primary"}
            onClick={() => run(() => change("admin.close", { id, on: !report.closed }))}
          >
            {report.closed ? "Reopen the report" : "Close the report"}
          </button>
          {report.watchable && (
            <Link className="button" href={`/game/${report.game}`}>
              Open the game
            </Link>
          )}
        </div>
      </Section>
      <UserCard id={report.user.id} />
    </>
  );
}

/** Two guests may share a name, so the `subject` of the report is marked. */
function Excerpt({ lines, subject }: { lines: QuotedLine[]; subject: string }) {
  const box = useRef<HTMLOListElement>(null);
  useEffect(() => {
    const list = box.current;
    const reported = list?.querySelector("mark");
    list?.scrollTo(0, reported ? reported.offsetTop - list.clientHeight / 2 : list.scrollHeight);
  }, []);
  if (lines.length === 0) return <p className="note">Nobody chatted in this game.</p>;
  return (
    <ol ref={box} className="excerpt" aria-label="The game's chat" tabIndex={0}>
      {lines.map(({ user, text, reported }, index) => (
        <li key={index}>
          <b className={user.id === subject ? "fault" : undefined}>
            {user.id === subject && <Flag role="img" aria-label="The reported user" />}
            <bdi>{nameOf(user)}</bdi>
          </b>{" "}
          {reported ? (
            <mark>
              <span className="unseen">Reported: </span>
              <bdi>{text}</bdi>
            </mark>
          ) : (
            <bdi>{text}</bdi>
          )}
        </li>
      ))}
    </ol>
  );
}
