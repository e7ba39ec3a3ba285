import { useEffect } from "react";
import { useLocation } from "wouter";
import { here } from "../address";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { useNow } from "../ui/useNow";
import { hasRounds } from "./formats";
import { leagueOutlook, ownOutlook, playsOn } from "./outlook";
import { ownRow } from "./ownRow";
import { Readiness } from "./Readiness";
import { useLeague } from "./useLeague";

/** How long a player may look at a result before the next round can take them away. */
const RESULT_MS = 10_000;

/** For a player of `game`, a league's game that is over. */
export function NextGame({ league: id, game }: { league: string; game: string }) {
  const me = useMe();
  const [, navigate] = useLocation();
  const { league, isGone, ask } = useLeague(id);
  const now = useNow(1000);
  const row = league && !isGone && league.status !== "waiting" && ownRow(league, me.id);
  // Players hear that their game is over before the league does.
  const mine = row && row.game === game ? { ...row, game: null, opponents: [] } : row;
  const goesOn = !!league && !!mine && playsOn(league, mine, now);

  // A round waits for everybody, so nobody has to ask for their game in it.
  const isDue = goesOn && hasRounds(league.format) && !mine.ready && !mine.game;
  useEffect(() => {
    if (!isDue) return;
    const ready = () => void link.call(`league.${id}.ready`, { brief: true }).catch(() => {});
    const timer = setTimeout(ready, RESULT_MS);
    return () => {
      clearTimeout(timer);
      if (here().pathname !== `/game/${game}`) ready();
    };
  }, [id, game, isDue]);

  if (!league || !mine) return null;
  function ready() {
    navigate(`/league/${id}`);
    return mine && mine.resting && league?.format === "arena"
      ? ask("rest", { resting: false })
      : ask("ready");
  }
  return (
    <>
      <p className="muted">
        {ownOutlook(league, mine, now)}{" "}
        {goesOn && league.format !== "round_robin" && leagueOutlook(league, now)}
      </p>
      {goesOn && <Readiness mine={isDue ? { ...mine, forfeitAt: null } : mine} onReady={ready} />}
    </>
  );
}
