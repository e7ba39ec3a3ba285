import { Link } from "wouter";
import type { LeagueGame, Standing } from "../protocol";
import { UserName } from "../ui/UserName";

const MARKS = { won: "1", drew: "½", lost: "0", playing: "•" };

function outcome({ result, players }: LeagueGame, userId: string): keyof typeof MARKS {
  if (!result) return "playing";
  if (result.winner === null) return "drew";
  return players[result.winner]?.id === userId ? "won" : "lost";
}

const pairKey = (ids: string[]) => ids.toSorted().join(" ");

/** Each entrant's results against each other one. A result leads to its game. */
export function CrossTable({ standings, games }: { standings: Standing[]; games: LeagueGame[] }) {
  const byPair = new Map<string, LeagueGame[]>();
  for (const game of games.filter(({ status }) => status !== "pending")) {
    const key = pairKey(game.players.map((player) => player.id));
    byPair.set(key, [...(byPair.get(key) ?? []), game]);
  }
  const users = standings.map((row) => row.user);
  return (
    <section className="card" aria-labelledby="cross-table">
      <h2 id="cross-table" className="padded">
        Cross table
      </h2>
      <div className="scrolls" tabIndex={0} role="group" aria-labelledby="cross-table">
        <table className="cross">
          <thead>
            <tr>
              <td />
              {users.map((user, index) => (
                <th key={user.id} scope="col" title={user.username}>
                  {index + 1}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {users.map((user, index) => (
              <tr key={user.id}>
                <th scope="row">
                  <small>{index + 1}</small> <UserName user={user} />
                </th>
                {users.map((other) => (
                  <td key={other.id} className={other === user ? "self" : undefined}>
                    {byPair.get(pairKey([user.id, other.id]))?.map((game) => {
                      const how = outcome(game, user.id);
                      return (
                        <Link
                          key={game.id}
                          href={`/game/${game.id}`}
                          className={`outcome ${how}`}
                          title={`${user.username} ${how} against ${other.username}`}
                        >
                          {MARKS[how]}
                        </Link>
                      );
                    })}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
