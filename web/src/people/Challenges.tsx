/** The challenges that wait for this user's answer: in the lobby, at their link, and anywhere else. */
import { X } from "lucide-react";
import { useState } from "react";
import { Link, useLocation } from "wouter";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import { isFast } from "../lobby/clocks";
import { HowToPlay } from "../lobby/HowToPlay";
import { goToGame } from "../lobby/notices";
import { refreshPending } from "../lobby/pending";
import { roomsHeard } from "../lobby/rooms";
import { Terms } from "../lobby/Terms";
import { Emblem } from "../looks/Emblem";
import type { Room } from "../protocol";
import { useAppDispatch, useAppSelector } from "../store";
import { spendClick } from "../ui/doubleClick";
import { useCue } from "../ui/useCue";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { BlockButton } from "./BlockButton";

const useChallenges = () => useAppSelector(({ pairing }) => pairing.pending.challenges) ?? [];

const mustWait = (room: Room) => room.hostOffline && isFast(room.clock);

const Challenger = ({ room }: { room: Room }) => <UserName user={room.players[0]!} />;

function Answers({ room, isPlain }: { room: Room; isPlain?: boolean }) {
  const dispatch = useAppDispatch();
  const { run } = useAction();
  const answer = (procedure: "lobby.join" | "lobby.decline") =>
    run(async () => {
      try {
        const after = await link.call(procedure, { id: room.id });
        dispatch(roomsHeard([after]));
        if (after.status === "started") goToGame(room.id);
      } finally {
        await dispatch(refreshPending());
      }
    });
  return (
    <span className="answers">
      {!mustWait(room) && (
        <button className={isPlain ? "" : "button primary"} onClick={() => answer("lobby.join")}>
          Accept
        </button>
      )}
      <button className={isPlain ? "" : "button"} onClick={() => answer("lobby.decline")}>
        Decline
      </button>
    </span>
  );
}

function Conditions({ room }: { room: Room }) {
  return (
    <small>
      <Terms {...room} private={false} />
      {mustWait(room) && ". They are offline: you can accept when they are back."}
    </small>
  );
}

export function ChallengeList() {
  const rooms = useChallenges();
  if (rooms.length === 0) return null;
  return (
    <section aria-labelledby="challenges">
      <h2 id="challenges">Challenges</h2>
      <ul className="card people challenges">
        {rooms.map((room) => (
          <li key={room.id} className="spread">
            <Link href={`/game/${room.id}`}>
              <Challenger room={room} />
              <Conditions room={room} />
            </Link>
            <Answers room={room} />
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The newest one, on the screens that do not show it themselves. */
export function ChallengeReminder() {
  const rooms = useChallenges();
  const [path] = useLocation();
  const [dismissed, setDismissed] = useState<string[]>([]);
  const [newest, setNewest] = useState("");
  const latest = rooms.at(-1)?.createdAt ?? "";
  if (latest > newest) setNewest(latest);
  useCue("message", newest);
  const room = rooms.findLast(({ id }) => !dismissed.includes(id));
  if (!room || path === "/" || rooms.some(({ id }) => path === `/game/${id}`)) return null;
  function dismiss() {
    spendClick();
    setDismissed(rooms.map(({ id }) => id));
  }
  return (
    <div key={room.id} className="toast challenge" role="group" aria-label="Challenge">
      <p>
        <span>
          <Challenger room={room} /> challenges you.
        </span>
        <Conditions room={room} />
      </p>
      <Answers room={room} isPlain />
      <button className="button icon" aria-label="Answer later, in the lobby" onClick={dismiss}>
        <X />
      </button>
    </div>
  );
}

export function ChallengeScreen({ room }: { room: Room }) {
  useTitle("A challenge");
  return (
    <main className="page narrow stack">
      <section className="card padded stack centred waiting">
        <Emblem kind={room.kind} />
        <header>
          <h1>
            <Challenger room={room} /> challenges you
          </h1>
          <p className="muted">
            <Conditions room={room} />
          </p>
        </header>
        <div className="row seated">
          <Answers room={room} />
          <BlockButton user={room.players[0]!} />
        </div>
      </section>
      <HowToPlay kind={room.kind} />
    </main>
  );
}
