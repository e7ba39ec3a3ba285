import { useState } from "react";
import { useMe } from "../auth/signIn";
import type { League, LeagueGame } from "../protocol";
import { Select } from "../ui/fields";
import { Placeholder } from "../ui/Placeholder";
import { listed } from "../ui/wording";
import type { Correct } from "./CorrectButton";
import { CrossTable } from "./CrossTable";
import { currentRound, hasRounds } from "./formats";
import { GameList } from "./GameList";
import { RoundChoice } from "./RoundChoice";
import { useGames, type Games } from "./useGames";

/** Drawing every pair of more entrants at each update would stall the page. */
const MOST_CROSSED = 40;

interface Props {
  league: League;
  latest: Games;
  correct?: Correct;
}

/** A league's games, as suits its format. */
export function Results(props: Props) {
  const { league, latest, correct } = props;
  const games = latest.games ?? [];
  if (league.status === "waiting") return null;
  if (hasRounds(league.format)) return league.round > 0 && <Rounds {...props} />;
  const isArena = league.format === "arena";
  if (!isArena && league.standings.length <= MOST_CROSSED) {
    const users = league.standings.map((row) => row.user);
    return <CrossTable users={users} games={games} rounds={league.rounds} />;
  }
  return (
    <section className="card results" aria-labelledby="games">
      <h2 id="games" className="padded">
        Games
      </h2>
      {isArena ? <GameList {...{ games, correct }} /> : <GamesOf {...{ league, games, correct }} />}
      {latest.more && (
        <p className="legend">
          <button className="button" onClick={latest.more}>
            Load older games
          </button>
        </p>
      )}
    </section>
  );
}

function Rounds({ league, latest, correct }: Props) {
  const [chosen, choose] = useState<number | null>(null);
  const round = Math.min(chosen ?? currentRound(league), league.round);
  const isPast = league.format === "swiss" && round < league.round;
  const past = useGames(league, isPast ? round : null);
  const games = (isPast ? past : latest).games?.filter((game) => game.round === round);
  const without = (kind: string, label: string) => {
    const rows = league.standings.filter(({ byes }) =>
      byes.some((bye) => bye.round === round && bye.kind === kind),
    );
    return rows.length > 0 ? `${label}: ${listed(rows.map(({ user }) => user.username))}.` : [];
  };
  const notes = [
    league.format === "swiss" ? [without("bye", "Bye"), without("rest", "Sitting out")] : [],
    league.notes.filter((note) => note.round === round).map(({ text }) => text),
  ].flat(2);
  return (
    <section className="card results" aria-labelledby="pairings">
      <header className="spread padded">
        <h2 id="pairings">Pairings</h2>
        <RoundChoice
          label="Show"
          {...{ league, round }}
          last={league.round}
          onChoose={(each) => choose(each === currentRound(league) ? null : each)}
        />
      </header>
      {games ? <GameList key={round} {...{ games, correct }} /> : <Placeholder />}
      {notes.length > 0 && (
        <ul className="note legend">
          {notes.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** The games that one entrant has begun: at first the viewer's own, or else the leader's. */
export function GamesOf(props: { league: League; games: LeagueGame[]; correct?: Correct }) {
  const me = useMe();
  const users = props.league.standings.map((row) => row.user);
  const [chosen, choose] = useState(() => (users.find(({ id }) => id === me.id) ?? users[0])?.id);
  const byName = new Intl.Collator(undefined, { numeric: true }).compare;
  const games = props.games.filter(
    ({ status, players }) => status !== "pending" && players.some(({ id }) => id === chosen),
  );
  return (
    <>
      <div className="list-tools inline-field">
        <Select
          label="Games of"
          value={chosen}
          onChange={choose}
          choices={users
            .sort((a, b) => byName(a.username, b.username))
            .map(({ id, username }) => [id, username])}
        />
      </div>
      <GameList key={chosen} games={games} correct={props.correct} />
    </>
  );
}
