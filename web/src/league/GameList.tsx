import { useState } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import type { LeagueGame } from "../protocol";
import { UserName } from "../ui/UserName";
import { pointsText } from "../ui/wording";
import { CorrectButton, type Correct } from "./CorrectButton";
import { isSought, NameSearch } from "./NameSearch";
import { Pager, usePages } from "./Pager";

const PAGE = 20;

interface Props {
  games: LeagueGame[];
  /** Only for an organiser. */
  correct?: Correct;
}

/** Games with their results, the viewer's own first. Whoever moves first is named first. */
export function GameList({ games, correct }: Props) {
  const me = useMe();
  const [typed, setTyped] = useState("");
  const isLong = games.length > PAGE;
  const isMine = ({ players }: LeagueGame) => players.some(({ id }) => id === me.id);
  const found = games
    .filter(({ players }) => !isLong || !typed || players.some((user) => isSought(user, typed)))
    .sort((a, b) => Number(isMine(b)) - Number(isMine(a)));
  const pages = usePages(found, PAGE);
  return (
    <>
      {isLong && (
        <div className="list-tools">
          <NameSearch typed={typed} onType={(text) => (setTyped(text), pages.turnTo(null))} />
          <Pager pages={pages} of="games" />
        </div>
      )}
      {found.length === 0 && <p className="empty">No games.</p>}
      <ul className="game-list">
        {pages.shown.map((game) => (
          <li key={game.number} aria-current={isMine(game)}>
            {game.players.length === 2 ? <Duel game={game} /> : <Several game={game} />}
            {correct && (
              <span className="tool">
                {game.status === "over" && <CorrectButton game={game} correct={correct} />}
              </span>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

function Duel({ game }: { game: LeagueGame }) {
  const { players, points } = game;
  return (
    <span className="duel">
      <UserName user={players[0]!} />
      <Outcome game={game} text={points?.map(pointsText).join(" – ")} />
      <UserName user={players[1]!} />
    </span>
  );
}

function Several({ game }: { game: LeagueGame }) {
  return (
    <span className="several">
      <span className="row">
        {game.players.map((user, seat) => (
          <span key={seat}>
            <UserName user={user} /> {game.points && <b>{pointsText(game.points[seat] ?? 0)}</b>}
          </span>
        ))}
      </span>
      <Outcome game={game} text="Replay" />
    </span>
  );
}

function Outcome({ game, text }: { game: LeagueGame; text?: string }) {
  const { id, status, forfeit, corrected } = game;
  const remark = corrected ? "corrected" : forfeit && "forfeit";
  return (
    <span className="score">
      {status === "pending" ? (
        <small>to play</small>
      ) : forfeit ? (
        text
      ) : (
        <Link href={`/game/${id}`}>{status === "running" ? "Watch" : text}</Link>
      )}
      {remark && <small> {remark}</small>}
    </span>
  );
}
