import { Lock } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { useGame } from "../game/useGame";
import { useKinds } from "../link/queries";
import { Emblem } from "../looks/Emblem";
import type { Room } from "../protocol";
import { Opponents } from "../ui/UserName";
import { PasswordDialog } from "./PasswordDialog";
import { seats } from "./rooms";
import { Terms } from "./Terms";

const MOST_FOLLOWED = 20;

export function RoomList({ rooms }: { rooms: Room[] }) {
  const me = useMe();
  const kinds = useKinds();
  const [unlocking, setUnlocking] = useState<Room | null>(null);
  return (
    <>
      <ul className="card rows">
        {rooms.map((room, index) => {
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
                  {isWaiting &&
                    room.seats > 2 &&
                    ` · ${room.players.length} of ${room.seats} seats`}
                </small>
              </span>
              {isMine && !isWaiting && index < MOST_FOLLOWED ? (
                <Resume id={room.id} />
              ) : (
                <span className="button">{verb}</span>
              )}
            </>
          );
          return (
            <li key={room.id}>
              {room.locked && !isMine ? (
                <button onClick={() => setUnlocking(room)}>{content}</button>
              ) : (
                <Link href={`/game/${room.id}`}>{content}</Link>
              )}
            </li>
          );
        })}
      </ul>
      {unlocking && <PasswordDialog room={unlocking} onClose={() => setUnlocking(null)} />}
    </>
  );
}

function Resume({ id }: { id: string }) {
  const me = useMe();
  const state = useGame(id, { log: false }).game?.replica.state;
  const isMyTurn = state?.status === "running" && state.players[state.turn!]?.id === me.id;
  return (
    <span className={isMyTurn ? "button primary" : "button"}>
      {isMyTurn ? "Your turn" : "Resume"}
    </span>
  );
}
