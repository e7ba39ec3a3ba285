import { Link, useSearchParams } from "wouter";
import { useMe } from "../auth/signIn";
import { queries, useCatalog } from "../link/queries";
import { FEW_GAMES, GameSelect } from "../lobby/GameChooser";
import { inLobbyOrder } from "../looks";
import { Placeholder } from "../ui/Placeholder";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { RatingText } from "./RatingText";

export function LeaderboardScreen() {
  const games = inLobbyOrder(useCatalog()?.games ?? []);
  const [search, setSearch] = useSearchParams();
  const { data, isLoading } = queries.useRatedKindsQuery();
  const played = games.find((game) => data?.kinds.includes(game.kind));
  const asked = games.find((game) => game.kind === search.get("game"));
  const shown = asked ?? (isLoading ? undefined : (played ?? games[0]));
  useTitle("Leaderboard");
  return (
    <main className="page medium stack">
      <h1>Leaderboard</h1>
      {games.length > FEW_GAMES ? (
        shown && (
          <GameSelect
            games={games}
            value={shown}
            onChange={({ kind }) => setSearch({ game: kind })}
          />
        )
      ) : (
        <nav className="row tabs" aria-label="Games">
          {games.map((game) => (
            <Link
              key={game.kind}
              href={`/leaderboard?game=${game.kind}`}
              aria-current={game === shown ? "page" : undefined}
            >
              {game.title}
            </Link>
          ))}
        </nav>
      )}
      {shown ? <Top kind={shown.kind} title={shown.title} /> : <Placeholder />}
    </main>
  );
}

function Top({ kind, title }: { kind: string; title: string }) {
  const me = useMe();
  const { currentData, error } = queries.useTopQuery(kind);
  if (!currentData) return <Placeholder error={error} />;
  const { ratings } = currentData;
  if (ratings.length === 0) {
    return <p className="card empty">Nobody has finished a rated game of {title} yet.</p>;
  }
  return (
    <>
      <div className="card">
        <table className="ranking" aria-label={`Best players of ${title}`}>
          <thead>
            <tr>
              <th>#</th>
              <th className="name">Player</th>
              <th>Games</th>
              <th>Rating</th>
            </tr>
          </thead>
          <tbody>
            {ratings.map((row, index) => (
              <tr key={row.user.id} aria-current={row.user.id === me.id}>
                <td>
                  <span className="place" data-place={row.provisional ? undefined : index + 1}>
                    {row.provisional ? "–" : index + 1}
                  </span>
                </td>
                <th scope="row" className="name">
                  <UserName user={row.user} linked />
                </th>
                <td>{row.games}</td>
                <td className="key">
                  <RatingText {...row} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {ratings.some((row) => row.provisional) && (
        <p className="note">
          A rating with a question mark has no place yet: it rests on too few games, or on too few
          opponents.
        </p>
      )}
    </>
  );
}
