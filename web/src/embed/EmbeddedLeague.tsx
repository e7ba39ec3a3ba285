import { LatestBoards } from "../league/LatestBoards";
import { LeagueStatus } from "../league/LeagueStatus";
import { Podium } from "../league/Podium";
import { Standings } from "../league/Standings";
import { useLeague } from "../league/useLeague";
import { Terms } from "../lobby/Terms";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { Frame } from "./Frame";

export function EmbeddedLeague({ id }: { id: string }) {
  const { league, games, error } = useLeague(id, { games: true });
  useTitle(league?.name);
  return (
    <Frame path={`/league/${id}`} caption={league && <Terms {...league} />}>
      {league ? (
        <section className="embed-league" aria-label="League" tabIndex={0}>
          <header className="spread">
            <h1>
              <bdi>{league.name}</bdi>
            </h1>
            <LeagueStatus status={league.status} />
          </header>
          <Standings league={league} />
          {league.status === "finished" && <Podium league={league} />}
          <LatestBoards league={league} games={games} />
        </section>
      ) : (
        <Placeholder error={error} />
      )}
    </Frame>
  );
}
