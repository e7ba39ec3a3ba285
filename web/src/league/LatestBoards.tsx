import { LiveBoard } from "../game/LiveBoard";
import type { League, LeagueGame } from "../protocol";

const LIVE_BOARDS = 6;

/** The running games, filled up with the latest finished ones so that the page keeps its shape. */
function onBoards(games: LeagueGame[], atOnce: number): LeagueGame[] {
  const isOver = (game: LeagueGame) => Number(game.status === "over");
  return games
    .filter((game) => game.startedAt !== null)
    .sort((a, b) => isOver(a) - isOver(b) || Date.parse(b.startedAt!) - Date.parse(a.startedAt!))
    .slice(0, Math.min(LIVE_BOARDS, Math.floor(atOnce)));
}

export function LatestBoards({ league, games }: { league: League; games: LeagueGame[] }) {
  const boards = league.status === "running" ? onBoards(games, league.entrants / league.seats) : [];
  if (boards.length === 0) return null;
  return (
    <section aria-label="Latest games" className="live-boards">
      {boards.map((game) => (
        <LiveBoard key={game.id} id={game.id} kind={league.kind} players={game.players} />
      ))}
    </section>
  );
}
