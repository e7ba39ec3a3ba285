import { useLocation } from "wouter";
import { absolute } from "../address";
import { link } from "../link/link";
import { useKinds } from "../link/queries";
import { useAction } from "../link/useAction";
import { HowToPlay } from "../lobby/HowToPlay";
import { roomsMissed } from "../lobby/rooms";
import { Terms } from "../lobby/Terms";
import { Emblem } from "../looks/Emblem";
import { NameById } from "../people/NameById";
import type { Room } from "../protocol";
import { useAppDispatch } from "../store";
import { Copyable } from "../ui/Copyable";
import { LoopbackNote } from "../ui/LoopbackNote";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { counted, dateText } from "../ui/wording";

const DAY_MS = 86_400_000;

function lifetime({ createdAt, expiresAt, challenged, private: isPrivate }: Room): string {
  if (!expiresAt) return isPrivate ? "" : "It is listed only while its host is online.";
  const days = Math.round((Date.parse(expiresAt) - Date.parse(createdAt)) / DAY_MS);
  const span = days > 0 ? ` ${counted(days, "day")},` : "";
  const what = challenged ? "It" : "The invitation";
  return `${what} lasts${span} until ${dateText(expiresAt)}, even if you close this page.`;
}

export function WaitingRoom({ room }: { room: Room }) {
  const dispatch = useAppDispatch();
  const [, navigate] = useLocation();
  const { title } = useKinds()(room.kind);
  const { run } = useAction();
  const missing = room.seats - room.players.length;
  const awaited = missing === 1 ? "one more player" : `${missing} more players`;
  useTitle(`Waiting · ${title}`);

  async function cancel() {
    navigate("/", { replace: true });
    await link.call("lobby.leave", { id: room.id });
    dispatch(roomsMissed([room]));
  }

  return (
    <main className="page narrow stack">
      <section className="card padded stack centred waiting">
        <Emblem kind={room.kind} />
        <header>
          <h1>Waiting for {room.challenged ? <NameById id={room.challenged} /> : awaited}</h1>
          <p className="muted">
            {room.name && room.name !== title && (
              <>
                <bdi>{room.name}</bdi> ·{" "}
              </>
            )}
            <Terms {...room} />
          </p>
        </header>
        <ul className="row seated" aria-label="Seats">
          {room.players.map((user) => (
            <li key={user.id} className="tag">
              <UserName user={user} />
            </li>
          ))}
          {Array.from({ length: room.challenged ? 0 : missing }, (_, index) => (
            <li key={index} className="tag free">
              Free seat
            </li>
          ))}
        </ul>
        <p>
          {room.challenged
            ? "They see your challenge now, or when they next come online."
            : room.private
              ? "Send this link to a friend. Only those who have it can join."
              : "The game is listed in the lobby. You can also send its link."}
          {room.locked && " They will need the password."} {lifetime(room)}
        </p>
        {!room.challenged && (
          <>
            <Copyable label="Invitation link" text={absolute(`/game/${room.id}`)} />
            <LoopbackNote />
          </>
        )}
        <button className="button" onClick={() => run(cancel)}>
          {room.players.length > 1
            ? "Leave this game"
            : `Cancel this ${room.challenged ? "challenge" : "game"}`}
        </button>
      </section>
      <HowToPlay kind={room.kind} />
    </main>
  );
}
