import { Hourglass } from "lucide-react";
import { useEffect } from "react";
import { shallowEqual } from "react-redux";
import { Link, useLocation } from "wouter";
import { useMe } from "../auth/signIn";
import { coalesce } from "../../client/coalesce";
import { link } from "../link/link";
import type { State, Update } from "../protocol";
import { useAppDispatch, useAppSelector } from "../store";
import { counted } from "../ui/wording";
import { oldestFirst, seats } from "./rooms";
import { turnForgotten, turnHeard, waitsFor } from "./turns";

const MOST_FOLLOWED = 200;

/** One game is asked at a time, so that a hundred of them never crowd out a move. */
let asking: Promise<unknown> = Promise.resolve();

/** Counts the games that wait for this user's move, besides the one on screen, and leads to them. */
export function WaitingGames() {
  const me = useMe();
  const [path] = useLocation();
  const games = useAppSelector(
    ({ rooms }) =>
      Object.values(rooms.byId)
        .filter((room) => room.status === "started" && seats(room, me.id))
        .sort(oldestFirst)
        .slice(-MOST_FOLLOWED),
    shallowEqual,
  );
  const waiting = useAppSelector(
    ({ turns }) => games.filter((room) => waitsFor(me.id, room, turns)),
    shallowEqual,
  ).filter(({ id }) => path !== `/game/${id}`);
  const label = `Your turn in ${counted(waiting.length, "game")}`;
  return (
    <>
      {games.map(({ id }) => (
        <TurnFollower key={id} id={id} />
      ))}
      {waiting[0] && (
        <Link href={`/game/${waiting[0].id}`} className="turns" aria-label={label} title={label}>
          <span>
            <Hourglass />
            {waiting.length}
          </span>
        </Link>
      )}
    </>
  );
}

function TurnFollower({ id }: { id: string }) {
  const dispatch = useAppDispatch();
  useEffect(() => {
    const leaving = new AbortController();
    function hear({ seq, turn }: Update | State) {
      if (turn !== undefined && !leaving.signal.aborted) dispatch(turnHeard({ id, seq, turn }));
    }
    const ask = () => link.call(`game.${id}.state`).then(hear, () => {});
    const onSubscribed = coalesce(async () => {
      await (asking = asking.then(() => (leaving.signal.aborted ? undefined : ask())));
    });
    link.follow(`game.${id}.update`, { onEvent: hear, onSubscribed }, leaving.signal);
    return () => {
      leaving.abort();
      dispatch(turnForgotten(id));
    };
  }, [dispatch, id]);
  return null;
}
