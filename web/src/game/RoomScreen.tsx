import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import { here } from "../address";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { AccountNeeded, HostAwaited } from "../lobby/Doorstep";
import { PasswordDialog } from "../lobby/PasswordDialog";
import { hasGame, roomsHeard, seats, whyNoSeat } from "../lobby/rooms";
import { ChallengeScreen } from "../people/Challenges";
import type { Room, User } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppDispatch, useAppSelector } from "../store";
import { Placeholder } from "../ui/Placeholder";
import { useNow } from "../ui/useNow";
import { BackToLobby } from "./BackToLobby";
import { GameScreen } from "./GameScreen";
import { WaitingRoom } from "./WaitingRoom";

const GAME_ID = /^[0-9a-f-]{36}$/;
const NO_SUCH_GAME = "There is no such game. Check the link.";
const LOOK_FOR_HOST_MS = 3000;

/** The link that opened this tab, which may be an invitation. */
const openedAt = here().pathname + here().search;

/** What a visitor must give or await before taking a free seat. */
function hurdle(room: Room, me: User): "answer" | "account" | "host" | "password" | null {
  if (room.status !== "waiting" || seats(room, me.id)) return null;
  if (room.challenged) return "answer";
  if (room.rated && me.guest) return "account";
  if (room.hostOffline && room.clock) return "host";
  return room.locked ? "password" : null;
}

/** What stands behind `/game/<id>`: an invitation, then a waiting room, then the game. */
export function RoomScreen({ id }: { id: string }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const [, navigate] = useLocation();
  const room = useAppSelector((state) => state.rooms.byId[id]);
  const [denial, setDenial] = useState(GAME_ID.test(id) ? null : NO_SUCH_GAME);
  // A guest who makes an account asks again.
  const [askedAsGuest, setAskedAsGuest] = useState<boolean>();
  const hasAsked = askedAsGuest === me.guest;
  const [cameToPlay] = useState(room ? room.status === "waiting" : openedAt.includes(id));
  const isSeated = room !== undefined && seats(room, me.id);
  const isShutOut =
    room !== undefined && hasGame(room) && !isSeated && (room.locked || room.private);
  // The lobby forgets rooms, but a game that has begun stays on screen.
  const [hasBegun, setHasBegun] = useState(false);
  if (!hasBegun && room && hasGame(room) && !isShutOut) setHasBegun(true);
  const isKnown = room !== undefined;
  const waitsFor = room && hasAsked ? hurdle(room, me) : null;
  // Only a room's players are told when it changes.
  const look = useNow(waitsFor === "host" ? LOOK_FOR_HOST_MS : null);

  useEffect(() => {
    if (hasBegun || denial) return;
    const leaving = new AbortController();
    const ask = (procedure: "lobby.get" | "lobby.join") =>
      link.call(procedure, { id }, leaving.signal);
    async function enter() {
      const found = await ask("lobby.get");
      if (found.status !== "waiting" || seats(found, me.id) || hurdle(found, me)) return found;
      return ask("lobby.join").catch((thrown) =>
        ["full", "not_found"].includes(asRefusal(thrown).reason)
          ? ask("lobby.get")
          : Promise.reject(thrown),
      );
    }
    enter().then(
      (entered) => {
        dispatch(roomsHeard([entered]));
        setAskedAsGuest(me.guest);
      },
      (thrown) => {
        const { reason, message } = asRefusal(thrown);
        if (!leaving.signal.aborted) setDenial(reason === "not_found" ? NO_SUCH_GAME : message);
      },
    );
    return () => leaving.abort();
  }, [dispatch, id, me, hasBegun, denial, isKnown, look]);

  const cameTooLate = cameToPlay && room?.status === "started" && !isSeated && !isShutOut;
  useEffect(() => {
    if (cameTooLate) dispatch(toasted({ text: "This game is full, so you are watching." }));
  }, [dispatch, cameTooLate]);

  if (denial) return <BackToLobby reason={denial} />;
  if (hasBegun) return <GameScreen id={id} />;
  if (room && room.status !== "waiting") return <BackToLobby reason={whyNoSeat(room)} />;
  if (room && isSeated) return <WaitingRoom room={room} />;
  if (room && waitsFor === "answer") return <ChallengeScreen room={room} />;
  if (room && waitsFor === "account") return <AccountNeeded room={room} />;
  if (room && waitsFor === "host") return <HostAwaited room={room} />;
  if (room && hasAsked && !waitsFor) return <BackToLobby reason="You have left that game." />;
  return (
    <main className="page">
      {room && waitsFor ? (
        <PasswordDialog room={room} onClose={() => navigate("/", { replace: true })} />
      ) : (
        <Placeholder />
      )}
    </main>
  );
}
