import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { PasswordDialog } from "../lobby/PasswordDialog";
import { roomsHeard, seats } from "../lobby/rooms";
import type { Room } from "../protocol";
import { useAppDispatch, useAppSelector } from "../store";
import { Placeholder } from "../ui/Placeholder";
import { BackToLobby } from "./BackToLobby";
import { GameScreen } from "./GameScreen";
import { WaitingRoom } from "./WaitingRoom";

const GAME_ID = /^[0-9a-f-]{36}$/;
const NO_SUCH_GAME = "There is no such game. Check the link.";

/** What stands behind `/game/<id>`: an invitation, then a waiting room, then the game. */
export function RoomScreen({ id }: { id: string }) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const [, navigate] = useLocation();
  const room = useAppSelector((state) => state.rooms.byId[id]);
  const [denial, setDenial] = useState(GAME_ID.test(id) ? null : NO_SUCH_GAME);
  const [hasAsked, setHasAsked] = useState(false);
  // The lobby forgets rooms, but a game that has begun stays on screen.
  const [hasBegun, setHasBegun] = useState(false);
  if (!hasBegun && (room?.status === "started" || room?.status === "over")) setHasBegun(true);
  const isKnown = room !== undefined;

  useEffect(() => {
    if (hasBegun || denial) return;
    const leaving = new AbortController();
    const ask = (procedure: string) => link.call<Room>(procedure, { id }, leaving.signal);
    async function enter() {
      const found = await ask("lobby.get");
      if (found.status !== "waiting" || found.locked || seats(found, me.id)) return found;
      return ask("lobby.join").catch((thrown) =>
        asRefusal(thrown).reason === "full" ? ask("lobby.get") : Promise.reject(thrown),
      );
    }
    enter().then(
      (entered) => {
        dispatch(roomsHeard([entered]));
        setHasAsked(true);
      },
      (thrown) => {
        const { reason, message } = asRefusal(thrown);
        if (!leaving.signal.aborted) setDenial(reason === "not_found" ? NO_SUCH_GAME : message);
      },
    );
    return () => leaving.abort();
  }, [dispatch, id, me.id, hasBegun, denial, isKnown]);

  if (denial) return <BackToLobby reason={denial} />;
  if (hasBegun) return <GameScreen id={id} />;
  if (room?.status === "closed") return <BackToLobby reason="That game was cancelled." />;
  if (room && seats(room, me.id)) return <WaitingRoom room={room} />;
  if (room && hasAsked && !room.locked) return <BackToLobby reason="You have left that game." />;
  return (
    <main className="page">
      {room?.locked && hasAsked ? (
        <PasswordDialog room={room} onClose={() => navigate("/", { replace: true })} />
      ) : (
        <Placeholder />
      )}
    </main>
  );
}
