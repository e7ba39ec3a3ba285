import { Pause, Users } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useLocation } from "wouter";
import { absolute } from "../address";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import type { League, LeagueGame, User } from "../protocol";
import { ConfirmButton } from "../ui/ConfirmButton";
import { Copyable } from "../ui/Copyable";
import { nameOf, Opponents, UserName } from "../ui/UserName";
import type { Correct } from "./CorrectButton";
import { isSought, NameSearch } from "./NameSearch";
import { GamesOf } from "./Results";
import { RosterDialog } from "./RosterDialog";
import { organiserPath } from "./secret";
import type { Ask } from "./useLeague";

/** A longer list shows this many, and a search finds the others. */
const MOST_LISTED = 10;

interface Props {
  league: League;
  games: LeagueGame[];
  /** Null for a creator or an admin, who need none. */
  secret: string | null;
  ask: Ask;
  correct: Correct;
}

export function Organiser(props: Props) {
  const { league, games, secret, ask, correct } = props;
  const { run } = useAction();
  const [, navigate] = useLocation();
  const [showsRoster, setShowsRoster] = useState(false);
  const { status } = league;

  async function deleteLeague() {
    await link.call(`league.${league.id}.delete`, { secret });
    navigate("/leagues");
  }
  return (
    <section className="card padded stack organiser" aria-labelledby="organiser">
      <h2 id="organiser">Organiser</h2>
      <div className="row">
        <button className="button" onClick={() => setShowsRoster(true)}>
          <Users /> {league.roster > 0 ? `Roster of ${league.roster}` : "Add a roster"}
        </button>
        {status === "running" && !league.paused && (
          <button className="button" onClick={() => run(() => ask("pause", { secret }))}>
            <Pause /> Pause the league
          </button>
        )}
      </div>
      {showsRoster && (
        <RosterDialog {...{ league, secret }} onClose={() => setShowsRoster(false)} />
      )}
      {games.some((game) => game.status === "running") && (
        <Fold title="Award a running game">
          <Awards {...props} />
        </Fold>
      )}
      {league.finished > 0 && (
        <Fold title="Correct a result">
          {league.format === "round_robin" ? (
            <GamesOf {...{ league, games, correct }} />
          ) : (
            <p className="muted">Press the pencil beside the game, in the list of games.</p>
          )}
        </Fold>
      )}
      {status !== "finished" && league.entrants > 0 && (
        <Fold title="Remove an entrant">
          <Removals {...props} />
        </Fold>
      )}
      {secret && (
        <Fold title="Organiser's link (keep it off the projector)">
          <Copyable label="Organiser's link" text={absolute(organiserPath(league.id, secret))} />
        </Fold>
      )}
      <div className="row">
        {status !== "waiting" && (
          <ConfirmButton
            question="Reset the league?"
            consequence="The table is cleared, and the league waits to be started again."
            answer="Reset"
            onConfirm={() => run(() => ask("reset", { version: league.version, secret }))}
          >
            Reset the league
          </ConfirmButton>
        )}
        <ConfirmButton
          question="Delete the league?"
          consequence="Its table and roster are gone for good, and its running games are aborted."
          answer="Delete"
          onConfirm={() => run(deleteLeague)}
        >
          Delete the league
        </ConfirmButton>
      </div>
    </section>
  );
}

/** Draws its contents only while it is open. */
function Fold({ title, children }: { title: string; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children}
    </details>
  );
}

function Shortlist<T>(props: { all: T[]; usersOf(item: T): User[]; children(item: T): ReactNode }) {
  const [typed, setTyped] = useState("");
  const found = props.all.filter((item) =>
    props.usersOf(item).some((user) => isSought(user, typed)),
  );
  const hidden = found.length - MOST_LISTED;
  return (
    <>
      {(typed || hidden > 0) && <NameSearch typed={typed} onType={setTyped} />}
      {found.slice(0, MOST_LISTED).map(props.children)}
      {hidden > 0 && <p className="note">Type a name to find the other {hidden}.</p>}
    </>
  );
}

function Awards({ games, secret, ask }: Props) {
  const { run } = useAction();
  const running = games.filter((game) => game.status === "running");
  return (
    <Shortlist all={running} usersOf={(game) => game.players}>
      {({ id, players }) => (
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
                onConfirm={() => run(() => ask("award", { game: id, winner, secret }))}
              >
                To <bdi>{user.username}</bdi>
              </ConfirmButton>
            ))}
          </span>
        </div>
      )}
    </Shortlist>
  );
}

function Removals({ league, secret, ask }: Props) {
  const { run } = useAction();
  const entrants = league.standings.filter((row) => !row.withdrawn).map((row) => row.user);
  const consequence =
    league.status === "waiting" ? "They leave the list." : "They lose their remaining games.";
  return (
    <Shortlist all={entrants} usersOf={(user) => [user]}>
      {(user) => (
        <div key={user.id} className="spread">
          <UserName user={user} />
          <ConfirmButton
            label={`Remove ${nameOf(user)}`}
            question={`Remove ${nameOf(user)}?`}
            consequence={consequence}
            answer="Remove"
            onConfirm={() => run(() => ask("remove", { user: user.id, secret }))}
          >
            Remove
          </ConfirmButton>
        </div>
      )}
    </Shortlist>
  );
}
