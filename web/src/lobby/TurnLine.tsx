import { useMe } from "../auth/signIn";
import type { Room } from "../protocol";
import { useAppSelector } from "../store";
import { useNow } from "../ui/useNow";
import { countdownText } from "../ui/wording";
import { waitsFor } from "./turns";

const HOUR_MS = 3_600_000;

/** The time left for the move in one of the user's games, and whose it is if not theirs. */
export function TurnLine({ room }: { room: Room }) {
  const me = useMe();
  const turn = useAppSelector(({ turns }) => turns[room.id]);
  const isMine = useAppSelector(({ turns }) => waitsFor(me.id, room, turns));
  const movers = turn?.movers.map((seat) => room.players[seat]?.username) ?? [];
  if (!turn || movers.length === 0) return null;
  const others = movers.length > 1 ? `${movers.length} players` : <bdi>{movers[0]}</bdi>;
  return (
    <small className={isMine ? "turn-line yours" : "turn-line"}>
      {!isMine && <>{others} to move</>}
      {!isMine && turn.due !== null && " · "}
      {turn.due !== null && <TimeLeft key={turn.due} due={turn.due} />}
    </small>
  );
}

function TimeLeft({ due }: { due: number }) {
  const left = due - useNow(1000);
  return <span className={left < HOUR_MS ? "short" : undefined}>{countdownText(left)} left</span>;
}
