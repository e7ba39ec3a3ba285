import { navigate } from "wouter/use-browser-location";
import { link } from "../link/link";
import type { Notice, Room } from "../protocol";
import { toasted } from "../shell/toasts";
import type { RootState, Thunk } from "../store";
import { refreshMine } from "./lists";
import { rematchAsked, seekChanged } from "./pairing";
import { roomsHeard } from "./rooms";

export function goToGame(id: string): void {
  if (location.pathname !== `/game/${id}`) navigate(`/game/${id}`);
}

/** Whether this tab shows a place where a player waits for the next game. */
function isExpectingGame({ games, session }: RootState): boolean {
  const [, section, id = ""] = location.pathname.split("/");
  if (section !== "game") return section === "" || section === "league";
  const state = games[id]?.replica.state;
  const myId = session.credentials?.user.id;
  return state?.status === "over" && state.players.some((player) => player.id === myId);
}

/** Hears what the server tells this user alone. Returns the function that stops it. */
export const followNotices =
  (userId: string): Thunk<() => void> =>
  (dispatch, getState) => {
    const leaving = new AbortController();
    const begun = new Set<string>();
    let hasListed = false;

    function begin(id: string) {
      if (begun.has(id)) return;
      begun.add(id);
      link.call<Room>("lobby.get", { id }, leaving.signal).then(
        (room) => dispatch(roomsHeard([room])),
        () => {},
      );
      if (location.pathname === `/game/${id}`) return;
      if (isExpectingGame(getState())) return goToGame(id);
      const way = { href: `/game/${id}`, text: "Play" };
      dispatch(toasted({ text: "A game of yours has started.", link: way }));
    }

    function onEvent(notice: Notice) {
      if (notice.type === "start") begin(notice.game);
      if (notice.type === "room") dispatch(roomsHeard([notice.room]));
      if (notice.type === "rematch") {
        const by = typeof notice.by === "string" ? notice.by : notice.by.id;
        dispatch(rematchAsked({ game: notice.game, by }));
      }
    }

    /** Finds the starts that were announced while the link was down. */
    async function catchUp() {
      const mine = await dispatch(refreshMine(userId, leaving.signal));
      for (const { id, status } of mine) {
        if (status === "started" && hasListed) begin(id);
        else if (status === "started") begun.add(id);
      }
      const { seek } = getState().pairing;
      if (seek && hasListed) await link.call("lobby.seek", seek, leaving.signal);
      hasListed = true;
    }

    const onSubscribed = () => void catchUp().catch(() => dispatch(seekChanged(null)));
    link.follow(`user.${userId}.notice`, { onEvent, onSubscribed }, leaving.signal);
    return () => leaving.abort();
  };
