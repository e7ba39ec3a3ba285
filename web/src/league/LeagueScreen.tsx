import { Maximize } from "lucide-react";
import { useMe } from "../auth/signIn";
import { EmbedOffer } from "../embed/EmbedOffer";
import { queries } from "../link/queries";
import { Terms } from "../lobby/Terms";
import { DeadEnd } from "../shell/DeadEnd";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { counted, duration } from "../ui/wording";
import { BotGuide } from "./BotGuide";
import { CrossTable } from "./CrossTable";
import { Entry } from "./Entry";
import { LatestBoards } from "./LatestBoards";
import { LeagueStatus } from "./LeagueStatus";
import { Organiser } from "./Organiser";
import { Podium } from "./Podium";
import { useSecret } from "./secret";
import { SecretButton } from "./SecretButton";
import { Standings } from "./Standings";
import { useLeague } from "./useLeague";

export function LeagueScreen({ id }: { id: string }) {
  if (/^[0-9a-f-]{36}$/.test(id)) return <LiveLeague id={id} />;
  return <DeadEnd title="League not found">Check the link.</DeadEnd>;
}

function toggleFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
  else void document.documentElement.requestFullscreen();
}

function LiveLeague({ id }: { id: string }) {
  const me = useMe();
  const { league, games, error, ask } = useLeague(id, { games: true });
  const { secret, enter } = useSecret(id, me.id);
  const isAdmin = queries.useMeQuery().data?.admin ?? false;
  useTitle(league?.name ?? "League");
  if (!league) {
    return (
      <main className="page">
        <Placeholder error={error} />
      </main>
    );
  }

  const running = games.filter((game) => game.status === "running");
  const users = league.standings.map((row) => row.user);
  const isOrganiser = secret !== null || isAdmin || league.creator?.id === me.id;
  return (
    <main className="page league">
      <header className="spread">
        <div>
          <h1>
            <bdi>{league.name}</bdi> <LeagueStatus status={league.status} />
          </h1>
          <p className="muted">
            League {league.number} · <Terms {...league} /> · {counted(league.rounds, "game")} per
            pair · waits {duration(league.awaySeconds)} for an entrant
            <EmbedOffer what="league" id={id} title={league.name} />
          </p>
        </div>
        <div className="row">
          <Entry league={league} ask={ask} />
          {!isOrganiser && <SecretButton onEnter={enter} />}
          {document.fullscreenEnabled && (
            <button
              className="button icon projector"
              aria-label="Full screen"
              title="Full screen, for a projector"
              onClick={toggleFullScreen}
            >
              <Maximize />
            </button>
          )}
        </div>
      </header>
      <Standings league={league} />
      <div className="stack">
        {league.status === "finished" && <Podium league={league} />}
        <LatestBoards league={league} games={games} />
        {isOrganiser && <Organiser league={league} running={running} secret={secret} />}
        {league.status !== "finished" && <BotGuide league={league} />}
      </div>
      {league.status !== "waiting" && (
        <CrossTable users={users} games={games} rounds={league.rounds} />
      )}
    </main>
  );
}
