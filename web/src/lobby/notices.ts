import { v4 as uuid } from "uuid";
import { goTo, here } from "../address";
import { link } from "../link/link";
import type { Notice, Room } from "../protocol";
import { toasted } from "../shell/toasts";
import type { RootState, Thunk } from "../store";
import { refreshMine } from "./lists";
import { rematchAsked, rematchWithdrawn, seekChanged } from "./pairing";
import { roomsHeard } from "./rooms";

export function goToGame(id: string): void {
  if (here().pathname !== `/game/${id}`) goTo(`/game/${id}`);
}

/** Whether this tab shows a place to wait for one's next game, as another's league game is. */
function isExpectingGame({ games, session }: RootState): boolean {
  const [, section, id = ""] = here().pathname.split("/");
  if (section !== "game") return section === "" || section === "league";
  const state = games[id]?.replica.state;
  const myId = session.credentials?.user.id;
  if (!state?.players.some((player) => player.id === myId)) return !!state?.league;
  return state.status === "over";
}

/** Hears what the server tells this user alone. Returns the function that stops it. */
export const followNotices =
  (userId: string): Thunk<() => void> =>
  (dispatch, getState) => {
    const leaving = new AbortController();
    const begun = new Set<string>();
    /** The games that were running at the first look. Their notice may still be on its way. */
    let atFirst: Set<string> | null = null;

    function begin(id: string) {
      if (begun.has(id)) return;
      begun.add(id);
      link.call<Room>("lobby.get", { id }, leaving.signal).then(
        (room) => dispatch(roomsHeard([room])),
        () => {},
      );
      if (isExpectingGame(getState())) goToGame(id);
      else pointTo(id, "A game of yours has started.", "Play");
    }

    function pointTo(id: string, text: string, action: string) {
      const href = `/game/${id}`;
      if (here().pathname !== href) dispatch(toasted({ text, link: { href, text: action } }));
    }

    function onEvent(notice: Notice) {
      if (notice.type === "start") begin(notice.game);
      if (notice.type === "room") dispatch(roomsHeard([notice.room]));
      if (notice.type === "rematchWithdrawn") dispatch(rematchWithdrawn(notice));
      if (notice.type === "rematch") {
        dispatch(rematchAsked(notice));
        pointTo(notice.game, "You are offered a rematch.", "See it");
      }
    }

    /** Finds the starts that were announced while the link was down. */
    async function catchUp() {
      const mine = await dispatch(refreshMine(userId, leaving.signal));
      const started = mine.filter(({ status }) => status === "started").map(({ id }) => id);
      if (!atFirst) {
        atFirst = new Set(started);
        return;
      }
      for (const id of started) if (!atFirst.has(id)) begin(id);
      // The server drops the ticket of a user who was offline.
      const { seek } = getState().pairing;
      if (seek && here().pathname === "/") {
        await link.call("lobby.seek", { ...seek, id: uuid() }, leaving.signal);
      }
    }

    const onSubscribed = () => void catchUp().catch(() => dispatch(seekChanged(null)));
    link.follow(`user.${userId}.notice`, { onEvent, onSubscribed }, leaving.signal);
    return () => leaving.abort();
  };
