import { useEffect, useRef, useState } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import type { League, Match, Standing } from "../protocol";
import { UserName } from "../ui/UserName";
import { pointsText } from "../ui/wording";
import { currentRound, roundTitle, scoringText } from "./formats";
import { isSought, NameSearch } from "./NameSearch";
import { Pager, usePages } from "./Pager";
import { RoundChoice } from "./RoundChoice";
import { useProjector } from "./useProjector";

export function Bracket({ league }: { league: League }) {
  const me = useMe();
  const { bracket, totalRounds } = league;
  const round = currentRound(league);
  const rows = new Map(league.standings.map((row) => [row.user.id, row]));
  const matchesOf = (number: number) => bracket.filter((match) => match.round === number);
  const lastOf = (id?: string) => bracket.findLast(({ players }) => !!id && players.includes(id));
  // A larger bracket is drawn in parts, each of which leads to one match.
  const roundsShown = useProjector() ? 3 : 4;
  const isLarge = totalRounds > roundsShown;

  const [typed, setTyped] = useState("");
  const [chosen, choose] = useState<number | null>(null);
  const sought = typed.trim() ? league.standings.find(({ user }) => isSought(user, typed)) : null;
  const marked = sought?.user.id ?? me.id;
  const focus = Math.max(1, Math.min(round, lastOf(sought?.user.id)?.round ?? round));
  const first = chosen ?? Math.max(1, Math.min(focus, totalRounds - roundsShown + 1));
  const opening = matchesOf(first);
  const home = opening.findIndex(({ players }) => players.includes(marked));
  const pages = usePages(opening, 2 ** (roundsShown - 1), home);
  const depth = Math.min(roundsShown, totalRounds - first + 1);

  // A phone has room for two rounds.
  const scroller = useRef<HTMLDivElement>(null);
  const inView = (chosen ?? focus) - first;
  useEffect(() => {
    const width = scroller.current?.firstElementChild?.clientWidth ?? 0;
    scroller.current?.scrollTo({ left: (inView - 1) * width });
  }, [inView, first]);

  if (bracket.length === 0) return null;
  const show = (number: number | null) => (choose(number), pages.turnTo(null));
  return (
    <section className="card bracket-card" aria-labelledby="bracket">
      <header className="spread padded">
        <h2 id="bracket">Bracket</h2>
        {isLarge && (
          <RoundChoice
            label="From"
            league={league}
            last={totalRounds}
            round={first}
            onChoose={show}
          />
        )}
      </header>
      {isLarge && (
        <div className="list-tools">
          <NameSearch typed={typed} onType={(text) => (setTyped(text), show(null))} />
          <Pager pages={pages} of="the bracket" />
        </div>
      )}
      {sought === undefined && <p className="empty">Nobody has that name.</p>}
      <div ref={scroller} className="scrolls bracket" tabIndex={0} role="group" aria-label="Rounds">
        {Array.from({ length: depth }, (_, step) => {
          const title = roundTitle(league, first + step);
          const [from, to] = [pages.start >> step, (pages.start + pages.size) >> step];
          return (
            <div key={first + step}>
              <h3>{title}</h3>
              <ol aria-label={title}>
                {matchesOf(first + step)
                  .slice(from, to)
                  .map((match, index) => (
                    <li key={from + index}>
                      <MatchBox {...{ match, rows, marked }} />
                    </li>
                  ))}
              </ol>
            </div>
          );
        })}
      </div>
      <p className="note legend">The number before a name is its seed. {scoringText(league)}</p>
    </section>
  );
}

interface MatchProps {
  match: Match;
  rows: Map<string, Standing>;
  /** The user whose way through the bracket stands out. */
  marked: string;
}

function MatchBox({ match, rows, marked }: MatchProps) {
  const { players, points, winner, decidedBy, games, round } = match;
  const sides = players.map((id) => (id ? rows.get(id) : undefined));
  const game = !winner && sides[0]?.game === sides[1]?.game && sides[0]?.game;
  return (
    <div className="match">
      {sides.map((row, side) =>
        row ? (
          <p
            key={side}
            className={winner ? (winner === row.user.id ? "through" : "beaten") : undefined}
            aria-current={row.user.id === marked}
          >
            <small>{row.seed}</small>
            <UserName user={row.user} />
            {winner === row.user.id && <span className="unseen"> goes through </span>}
            {games > 0 && <b>{pointsText(points[side] ?? 0)}</b>}
          </p>
        ) : (
          <p key={side} className="beaten">
            <small />
            {round === 1 ? "Bye" : "To be decided"}
          </p>
        ),
      )}
      {decidedBy === "seed" && <small className="remark">Level: by seed</small>}
      {game && (
        <Link className="remark" href={`/game/${game}`}>
          Watch game {games + 1}
        </Link>
      )}
    </div>
  );
}
