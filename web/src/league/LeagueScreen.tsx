import { Maximize } from "lucide-react";
import { useEffect, useState } from "react";
import { goTo, here } from "../address";
import { useMe } from "../auth/signIn";
import { EmbedOffer } from "../embed/EmbedOffer";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { Terms } from "../lobby/Terms";
import type { League } from "../protocol";
import { DeadEnd } from "../shell/DeadEnd";
import { Placeholder } from "../ui/Placeholder";
import { useTitle } from "../ui/useTitle";
import { duration } from "../ui/wording";
import { BotGuide } from "./BotGuide";
import { Bracket } from "./Bracket";
import type { Correct } from "./CorrectButton";
import { Downloads } from "./Downloads";
import { formatText } from "./formats";
import { LatestBoards } from "./LatestBoards";
import { LeagueStatus } from "./LeagueStatus";
import { NextUp } from "./NextUp";
import { Organiser } from "./Organiser";
import { Podium } from "./Podium";
import { Results } from "./Results";
import { useSecret } from "./secret";
import { SecretButton } from "./SecretButton";
import { Standings } from "./Standings";
import { useLatestGames } from "./useGames";
import { useLeague, type Ask } from "./useLeague";
import { toggleProjector } from "./useProjector";

export function LeagueScreen({ id }: { id: string }) {
  if (/^[0-9a-f-]{36}$/.test(id)) return <LiveLeague id={id} />;
  if (/^[1-9]\d{0,14}$/.test(id)) return <ByNumber number={Number(id)} />;
  return <DeadEnd title="League not found">Check the link.</DeadEnd>;
}

/** An address that is short enough to type from a projector or a slip of paper. */
function ByNumber({ number }: { number: number }) {
  const [error, setError] = useState<unknown>();
  useEffect(() => {
    const leaving = new AbortController();
    link.call("league.find", { number }, leaving.signal).then(({ id }) => {
      if (!leaving.signal.aborted) goTo(`/league/${id}${here().hash}`, { replace: true });
    }, setError);
    return () => leaving.abort();
  }, [number]);
  return <Awaited error={error} />;
}

function Awaited({ error }: { error: unknown }) {
  useTitle("League");
  return (
    <main className="page">
      <Placeholder error={error} />
    </main>
  );
}

function LiveLeague({ id }: { id: string }) {
  const me = useMe();
  const { league, error, isGone, ask } = useLeague(id);
  const organising = useSecret(id, me.id);
  if (isGone) return <DeadEnd title="League deleted">Its organiser has deleted it.</DeadEnd>;
  return league ? <LeaguePage {...{ league, ask }} {...organising} /> : <Awaited error={error} />;
}

type Props = { league: League; ask: Ask } & ReturnType<typeof useSecret>;

function LeaguePage({ league, ask, secret, enter }: Props) {
  const me = useMe();
  const latest = useLatestGames(league);
  const games = latest.games ?? [];
  const isAdmin = queries.useMeQuery().data?.admin ?? false;
  const isOrganiser = secret !== null || isAdmin || league.creator?.id === me.id;
  const correct: Correct = (game, ranks) => ask("correct", { game: game.number, ranks, secret });
  useTitle(league.name);
  return (
    <main className="page league stack">
      <header className="spread">
        <div>
          <h1>
            <bdi>{league.name}</bdi> <LeagueStatus league={league} />
          </h1>
          <p className="muted">
            League {league.number} · {formatText(league)} · <Terms {...league} />
            {league.format !== "arena" && ` · waits ${duration(league.awaySeconds)} for an entrant`}
            <EmbedOffer what="league" id={league.id} title={league.name} />
          </p>
        </div>
        <div className="tools">
          {!isOrganiser && <SecretButton onEnter={enter} />}
          {document.fullscreenEnabled && (
            <button
              className="button icon projector"
              aria-label="Full screen"
              title="Full screen, for a projector"
              onClick={toggleProjector}
            >
              <Maximize />
            </button>
          )}
        </div>
      </header>
      <NextUp {...{ league, ask }} secret={isOrganiser ? secret : undefined} />
      {league.format === "knockout" && <Bracket league={league} />}
      <div className="league-columns">
        <Standings league={league} />
        <Results {...{ league, latest }} correct={isOrganiser ? correct : undefined} />
        <div className="stack">
          {league.status === "finished" && <Podium league={league} />}
          <LatestBoards league={league} games={games} />
          {isOrganiser && <Organiser {...{ league, games, secret, ask, correct }} />}
          {league.status !== "waiting" && <Downloads {...{ league, secret }} />}
          {league.status !== "finished" && <BotGuide league={league} />}
        </div>
      </div>
    </main>
  );
}
