import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { queries, useCatalog } from "../link/queries";
import { Terms } from "../lobby/Terms";
import { inLobbyOrder } from "../looks";
import { Emblem } from "../looks/Emblem";
import { MoreButton } from "../ui/MoreButton";
import { Placeholder } from "../ui/Placeholder";
import { useNow } from "../ui/useNow";
import { useTitle } from "../ui/useTitle";
import { counted, momentText } from "../ui/wording";
import { FORMATS } from "./formats";
import { LeagueStatus } from "./LeagueStatus";
import { NewLeagueDialog } from "./NewLeagueDialog";

const REFRESH = { pollingInterval: 5000, skipPollingIfUnfocused: true };

export function LeaguesScreen() {
  const list = queries.useLeaguesInfiniteQuery(undefined, REFRESH);
  const leagues = list.data?.pages.flatMap((page) => page.leagues);
  const games = inLobbyOrder(useCatalog()?.games ?? []);
  const [isCreating, setCreating] = useState(false);
  const now = useNow(60_000);
  useTitle("Leagues");
  return (
    <main className="page medium stack">
      <header className="spread">
        <div>
          <h1>Leagues</h1>
          <p className="muted">Round robin, Swiss, knockout or arena, for people and bots.</p>
        </div>
        <button className="button primary" disabled={!games[0]} onClick={() => setCreating(true)}>
          <Plus /> New league
        </button>
      </header>
      {!leagues ? (
        <Placeholder error={list.error} />
      ) : leagues.length === 0 ? (
        <p className="card empty">No leagues yet. Create one for your class or club.</p>
      ) : (
        <ul className="card rows">
          {leagues.map((league) => (
            <li key={league.id}>
              <Link href={`/league/${league.id}`}>
                <Emblem kind={league.kind} />
                <span className="text">
                  <b>
                    <bdi>{league.name}</bdi>
                  </b>
                  <small>
                    No. {league.number} · {FORMATS[league.format].title} ·{" "}
                    <Terms kind={league.kind} clock={league.clock} rated={league.rated} /> ·{" "}
                    {counted(league.entrants, "entrant")}
                    {league.startsAt && ` · starts ${momentText(league.startsAt, now)}`}
                  </small>
                </span>
                <LeagueStatus league={league} />
              </Link>
            </li>
          ))}
        </ul>
      )}
      <MoreButton list={list} />
      {isCreating && <NewLeagueDialog games={games} onClose={() => setCreating(false)} />}
    </main>
  );
}
