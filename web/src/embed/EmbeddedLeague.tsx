import { Bracket } from "../league/Bracket";
import { formatText } from "../league/formats";
import { LatestBoards } from "../league/LatestBoards";
import { LeagueStatus } from "../league/LeagueStatus";
import { leagueOutlook } from "../league/outlook";
import { Podium } from "../league/Podium";
import { Results } from "../league/Results";
import { Standings } from "../league/Standings";
import { useLatestGames } from "../league/useGames";
import { useLeague } from "../league/useLeague";
import { Terms } from "../lobby/Terms";
import type { League } from "../protocol";
import { Placeholder } from "../ui/Placeholder";
import { useNow } from "../ui/useNow";
import { useTitle } from "../ui/useTitle";
import { Frame, Notice } from "./Frame";

export function EmbeddedLeague({ id }: { id: string }) {
  const { league, error, isGone } = useLeague(id);
  useTitle(league?.name);
  if (isGone) return <Notice title="League deleted">Its organiser has deleted it.</Notice>;
  const caption = league && (
    <>
      {formatText(league)} · <Terms {...league} />
    </>
  );
  return (
    <Frame path={`/league/${id}`} caption={caption}>
      {league ? <Contents league={league} /> : <Placeholder error={error} />}
    </Frame>
  );
}

function Contents({ league }: { league: League }) {
  const latest = useLatestGames(league);
  return (
    <section className="embed-league" aria-label="League" tabIndex={0}>
      <header>
        <div className="spread">
          <h1>
            <bdi>{league.name}</bdi>
          </h1>
          <LeagueStatus league={league} />
        </div>
        {league.status !== "finished" && <Outlook league={league} />}
      </header>
      {league.format === "knockout" && <Bracket league={league} />}
      <Standings league={league} />
      {league.status === "finished" && <Podium league={league} />}
      <LatestBoards league={league} games={latest.games ?? []} />
      {league.format === "swiss" && <Results {...{ league, latest }} />}
    </section>
  );
}

function Outlook({ league }: { league: League }) {
  return <p className="muted">{leagueOutlook(league, useNow(1000))}</p>;
}
