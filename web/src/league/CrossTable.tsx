import { useState } from "react";
import { Link } from "wouter";
import type { LeagueGame, User } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { UserName } from "../ui/UserName";
import { pointsText } from "../ui/wording";

/** With more games to a pair, their cell shows the sum, which opens them. */
const MOST_APART = 4;

const pairKey = (users: User[]) =>
  users
    .map(({ id }) => id)
    .sort()
    .join(" ");
const pointsOf = ({ points, players }: LeagueGame, user: User) =>
  points?.[players.findIndex(({ id }) => id === user.id)];
const outcome = (share: number) => (share > 0.5 ? "won" : share < 0.5 ? "lost" : "drew");

interface Props {
  /** In the order of the standings. */
  users: User[];
  games: LeagueGame[];
  rounds: number;
}

/** Each entrant's results against each other one. */
export function CrossTable({ users, games, rounds }: Props) {
  const byPair = new Map<string, LeagueGame[]>();
  for (const game of games.filter(({ status }) => status !== "pending")) {
    const key = pairKey(game.players);
    if (!byPair.has(key)) byPair.set(key, []);
    byPair.get(key)!.push(game);
  }
  const Results = rounds > MOST_APART ? Sum : EachGame;
  return (
    <section className="card results" aria-labelledby="cross-table">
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
                  <span>
                    <small>{index + 1}</small> <UserName user={user} />
                  </span>
                </th>
                {users.map((other) => (
                  <td key={other.id} className={other === user ? "self" : undefined}>
                    <Results
                      {...{ user, other }}
                      games={byPair.get(pairKey([user, other])) ?? []}
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {Results === EachGame ? (
        <Legend games={games} />
      ) : (
        <p className="note legend">Choose a sum to see its games.</p>
      )}
    </section>
  );
}

/** Explains the marks that are not points, if any of them is shown. */
function Legend({ games }: { games: LeagueGame[] }) {
  const parts = [
    games.some(({ forfeit }) => forfeit) && "+ won and − lost by forfeit, with no game played.",
    games.some(({ status }) => status === "running") && "•\u00a0is being played.",
  ].filter(Boolean);
  return parts.length > 0 && <p className="note legend">{parts.join(" ")}</p>;
}

interface Pair {
  user: User;
  other: User;
  games: LeagueGame[];
}

function EachGame({ user, other, games }: Pair) {
  return games.map((game) => {
    const points = pointsOf(game, user);
    const how = points === undefined ? "playing" : outcome(points);
    const mark = points === undefined ? "•" : pointsText(points);
    const title = `${user.username} ${how} against ${other.username}`;
    return game.forfeit ? (
      <span key={game.id} className={`outcome ${how}`} title={`${title} by forfeit`}>
        {points === 0.5 ? mark : points ? "+" : "−"}
      </span>
    ) : (
      <Link key={game.id} href={`/game/${game.id}`} className={`outcome ${how}`} title={title}>
        {mark}
      </Link>
    );
  });
}

function Sum({ user, other, games }: Pair) {
  const [isOpen, setOpen] = useState(false);
  if (games.length === 0) return null;
  const all = games.flatMap((game) => pointsOf(game, user) ?? []);
  const sum = all.reduce((total, points) => total + points, 0);
  const title = `${user.username} has ${sum} of ${all.length} against ${other.username}`;
  return (
    <>
      <button
        className={`outcome ${all.length ? outcome(sum / all.length) : "playing"}`}
        title={title}
        aria-haspopup="dialog"
        onClick={() => setOpen(true)}
      >
        {pointsText(sum)}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <div className="pair-games">
            <EachGame {...{ user, other, games }} />
          </div>
          <Legend games={games} />
        </Dialog>
      )}
    </>
  );
}
