import { useLocation } from "wouter";
import { useMe } from "../auth/signIn";
import { ownRow } from "./ownRow";
import { Readiness } from "./Readiness";
import { useLeague } from "./useLeague";

/** For a player of `game`, a league's game that is over. */
export function NextGame({ league: id, game }: { league: string; game: string }) {
  const me = useMe();
  const [, navigate] = useLocation();
  const { league, ask } = useLeague(id, { games: false });
  const row = league && league.status !== "waiting" && ownRow(league, me.id);
  if (!row) return null;
  // Players hear that their game is over before the league does.
  const mine = row.game === game ? { ...row, game: null } : row;
  if (!mine.game && mine.pending === 0) {
    return <p className="muted">You have no games left in this league.</p>;
  }
  function ready() {
    navigate(`/league/${id}`);
    return ask("ready");
  }
  return <Readiness mine={mine} onReady={ready} />;
}
