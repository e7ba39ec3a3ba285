import { Link, Route, Switch, useLocation } from "wouter";
import { useLinkCode } from "../auth/admission";
import { queries } from "../link/queries";
import { DeadEnd } from "../shell/DeadEnd";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import "./admin.css";
import { FirstAdmin } from "./FirstAdmin";
import { GamesPage } from "./GamesPage";
import { HealthPage } from "./HealthPage";
import { InvitationsPage } from "./InvitationsPage";
import { Log } from "./Log";
import { ReportPage, ReportsPage } from "./ReportsPage";
import { UserPage } from "./UserPage";
import { UsersPage } from "./UsersPage";

const TABS = [
  ["/admin", "Health"],
  ["/admin/users", "Users"],
  ["/admin/reports", "Reports"],
  ["/admin/games", "Games"],
  ["/admin/invitations", "Invitations"],
  ["/admin/log", "Log"],
] as const;

export default function AdminScreen() {
  const me = queries.useMeQuery();
  const code = useLinkCode();
  if (!me.data) return <Placeholder error={me.error} />;
  if (me.data.admin) return <Pages />;
  if (code) return <FirstAdmin code={code} onAppointed={me.refetch} />;
  return <DeadEnd title="For admins only">You are not an admin of this server.</DeadEnd>;
}

function Pages() {
  const [path] = useLocation();
  const current = TABS.findLast(([href]) => path.startsWith(href)) ?? TABS[0];
  useTitle(`${current[1]} · Admin`);
  return (
    <main className="page medium stack moderation">
      <h1>Admin</h1>
      <nav className="row tabs" aria-label="Admin">
        {TABS.map(([href, text]) => (
          <Link key={href} href={href} aria-current={href === current[0] ? "page" : undefined}>
            {text}
          </Link>
        ))}
      </nav>
      <Switch>
        <Route path="/admin" component={HealthPage} />
        <Route path="/admin/users" component={UsersPage} />
        <Route path="/admin/users/:id">{({ id }) => <UserPage id={id} />}</Route>
        <Route path="/admin/reports" component={ReportsPage} />
        <Route path="/admin/reports/:id">{({ id }) => <ReportPage id={id} />}</Route>
        <Route path="/admin/games" component={GamesPage} />
        <Route path="/admin/invitations" component={InvitationsPage} />
        <Route path="/admin/log">
          <Log userId={null} />
        </Route>
        <Route>
          <p className="card empty">There is nothing at this address.</p>
        </Route>
      </Switch>
    </main>
  );
}
