import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { queries, useKinds } from "../link/queries";
import { useLook } from "../looks";
import { Emblem } from "../looks/Emblem";
import type { PastGame } from "../protocol";
import { MoreButton } from "../ui/MoreButton";
import { Placeholder } from "../ui/Placeholder";
import { Opponents } from "../ui/UserName";
import { capitalised, dateText, scoresText } from "../ui/wording";
import { counts } from "./counts";

function outcome({ result, players }: PastGame, userId: string): string {
  if (result.winner !== null) return players[result.winner]?.id === userId ? "won" : "lost";
  return result.reason === "aborted" || result.reason === "abandoned" ? result.reason : "drew";
}

function ownScoreFirst({ scores, players }: PastGame, userId: string): number[] {
  const seat = players.findIndex(({ id }) => id === userId);
  return [scores[seat]!, ...scores.toSpliced(seat, 1)];
}

function Scores({ game, userId }: { game: PastGame; userId: string }) {
  return useLook(game.kind).showsScores && ` · ${scoresText(ownScoreFirst(game, userId))}`;
}

export function PastGames({ userId }: { userId: string }) {
  const me = useMe();
  const kinds = useKinds();
  const list = queries.usePastGamesInfiniteQuery(userId);
  const games = list.data?.pages.flatMap((page) => page.games);
  if (!games) return <Placeholder error={list.error} />;
  if (games.length === 0)
    return <p className="card empty">No finished {userId !== me.id && "public "}games yet.</p>;
  return (
    <>
      <ul className="card rows" aria-label="Past games">
        {games.map((game) => (
          <li key={game.id}>
            <Link href={`/game/${game.id}`}>
              <Emblem kind={game.kind} />
              <span className="text">
                <b>
                  <Opponents players={game.players} besides={userId} />
                </b>
                <small>
                  {kinds(game.kind).title}
                  <Scores game={game} userId={userId} />
                  {game.private && " · Private"}
                  {game.rated && counts(game) && " · Rated"} · {dateText(game.endedAt)}
                </small>
              </span>
              <span className={`tag outcome ${outcome(game, userId)}`}>
                {capitalised(outcome(game, userId))}
              </span>
            </Link>
          </li>
        ))}
      </ul>
      <MoreButton list={list} />
    </>
  );
}
