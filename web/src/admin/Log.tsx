import type { ReactNode } from "react";
import { Link } from "wouter";
import type { AdminAction } from "../protocol";
import { Moment, Rows, UserLink } from "./parts";
import { admin } from "./queries";

/** Everything, or what was done to one user. */
export function Log({ userId }: { userId: string | null }) {
  const list = admin.useAdminLogInfiniteQuery(userId);
  return (
    <Rows label="Log" empty="Nothing so far." list={list} itemsOf={(page) => page.actions}>
      {(entry) => (
        <div>
          <span className="text">
            <span>
              {entry.by ? <UserLink user={entry.by} /> : "The command line"} {deed(entry)}
            </span>
            <small>
              <Moment at={entry.at} />
            </small>
          </span>
        </div>
      )}
    </Rows>
  );
}

function deed({ action, user, detail }: AdminAction): ReactNode {
  const whom = user && <UserLink user={user} />;
  const report = <Link href={`/admin/reports/${detail}`}>a report</Link>;
  // prettier-ignore
  return {
    ban: <>banned {whom}</>,
    unban: <>lifted the ban on {whom}</>,
    mute: <>muted {whom}</>,
    unmute: <>unmuted {whom}</>,
    promote: <>promoted {whom}</>,
    demote: <>demoted {whom}</>,
    appoint: "became the first admin",
    rename: <>renamed {whom}{detail && <>, who was “<bdi>{detail}</bdi>”</>}</>,
    reset: <>made a reset link for {whom}</>,
    password: <>set the password of {whom}</>,
    delete: <>deleted the user <code>{detail}</code></>,
    invite: "made an invitation",
    withdraw: whom ? <>withdrew a reset link for {whom}</> : "withdrew an invitation",
    close: <>closed {report} of {whom}</>,
    reopen: <>reopened {report} of {whom}</>,
    end: <>ended <Link href={`/game/${detail}`}>a game</Link></>,
    credential: `made a credential for the partner ${detail}`,
    revoke: `revoked the credentials of the partner ${detail}`,
  }[action];
}
