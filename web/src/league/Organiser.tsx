import { Play } from "lucide-react";
import { absolute } from "../address";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import type { League, LeagueGame } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Copyable } from "../ui/Copyable";
import { nameOf, Opponents, UserName } from "../ui/UserName";
import { organiserPath } from "./secret";

interface Props {
  league: League;
  running: LeagueGame[];
  /** Null for a creator or an admin, who need none. */
  secret: string | null;
}

export function Organiser({ league, running, secret }: Props) {
  const { run, busy } = useAction();
  const at = `league.${league.id}` as const;
  const entrants = league.standings.filter((row) => !row.withdrawn).map((row) => row.user);
  const isWaiting = league.status === "waiting";

  return (
    <section className="card padded stack organiser" aria-labelledby="organiser">
      <h2 id="organiser">Organiser</h2>
      {isWaiting && (
        <button
          className="button primary large"
          disabled={entrants.length < 2}
          aria-busy={busy}
          onClick={() => run(() => link.call(`${at}.start`, { secret }))}
        >
          <Play /> {entrants.length < 2 ? "Start needs two entrants" : "Start the league"}
        </button>
      )}
      {running.length > 0 && (
        <details>
          <summary>Award a running game</summary>
          {running.map(({ id, players }) => (
            <div key={id} className="spread">
              <span>
                <Opponents players={players} />
              </span>
              <span className="row">
                {players.map((user, winner) => (
                  <ConfirmButton
                    key={user.id}
                    question={`Award the game to ${nameOf(user)}?`}
                    consequence="It counts as their win, however the board stands."
                    answer="Award"
                    onConfirm={() =>
                      run(() => link.call(`${at}.award`, { game: id, winner, secret }))
                    }
                  >
                    To <bdi>{user.username}</bdi>
                  </ConfirmButton>
                ))}
              </span>
            </div>
          ))}
        </details>
      )}
      {league.status !== "finished" && entrants.length > 0 && (
        <details>
          <summary>Remove an entrant</summary>
          {entrants.map((user) => (
            <div key={user.id} className="spread">
              <UserName user={user} />
              <ConfirmButton
                label={`Remove ${nameOf(user)}`}
                question={`Remove ${nameOf(user)}?`}
                consequence={
                  isWaiting ? "They leave the list." : "They lose their remaining games."
                }
                answer="Remove"
                onConfirm={() => run(() => link.call(`${at}.remove`, { user: user.id, secret }))}
              >
                Remove
              </ConfirmButton>
            </div>
          ))}
        </details>
      )}
      {secret && (
        <details>
          <summary>Organiser's link (keep it off the projector)</summary>
          <Copyable label="Organiser's link" text={absolute(organiserPath(league.id, secret))} />
        </details>
      )}
      {!isWaiting && (
        <ConfirmButton
          question="Reset the league?"
          consequence="The table is cleared, and the league waits to be started again."
          answer="Reset"
          onConfirm={() => run(() => link.call(`${at}.reset`, { version: league.version, secret }))}
        >
          Reset the league
        </ConfirmButton>
      )}
    </section>
  );
}
