import { Lock } from "lucide-react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { useKinds } from "../link/queries";
import { Emblem } from "../looks/Emblem";
import { NameById } from "../people/NameById";
import type { Room } from "../protocol";
import { useAppSelector } from "../store";
import { Opponents } from "../ui/UserName";
import { seats } from "./rooms";
import { Terms } from "./Terms";
import { TurnLine } from "./TurnLine";
import { waitsFor } from "./turns";

/** `onUnlock` takes a room that needs a password. Its dialog must outlast the list. */
export function RoomList({ rooms, onUnlock }: { rooms: Room[]; onUnlock?(room: Room): void }) {
  const me = useMe();
  const kinds = useKinds();
  const turns = useAppSelector((state) => state.turns);
  return (
    <ul className="card rows">
      {rooms.map((room) => {
        const isWaiting = room.status === "waiting";
        const isMine = seats(room, me.id);
        const verb = isMine ? (isWaiting ? "Open" : "Resume") : isWaiting ? "Join" : "Watch";
        const isNamed = room.name && room.name !== kinds(room.kind).title;
        const content = (
          <>
            <Emblem kind={room.kind} />
            <span className="text">
              <b>
                {isNamed && isWaiting ? (
                  <bdi>{room.name}</bdi>
                ) : room.challenged ? (
                  <>
                    Waiting for <NameById id={room.challenged} />
                  </>
                ) : isWaiting && isMine ? (
                  "Waiting for players"
                ) : (
                  <Opponents players={room.players} besides={me.id} />
                )}
                {room.locked && <Lock role="img" aria-label="Has a password" />}
              </b>
              <small>
                {isNamed && isWaiting && (
                  <>
                    <Opponents players={room.players} /> ·{" "}
                  </>
                )}
                <Terms {...room} />
                {isWaiting && room.seats > 2 && ` · ${room.players.length} of ${room.seats} seats`}
              </small>
              {isMine && !isWaiting && <TurnLine room={room} />}
            </span>
            {waitsFor(me.id, room, turns) ? (
              <span className="button primary">Your turn</span>
            ) : (
              <span className="button">{verb}</span>
            )}
          </>
        );
        return (
          <li key={room.id}>
            {onUnlock && room.locked && !isMine && !(room.rated && me.guest) ? (
              <button onClick={() => onUnlock(room)}>{content}</button>
            ) : (
              <Link href={`/game/${room.id}`}>{content}</Link>
            )}
          </li>
        );
      })}
    </ul>
  );
}
