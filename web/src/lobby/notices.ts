import { goTo, here } from "../address";
import { coalesce } from "../../client/coalesce";
import { link } from "../link/link";
import type { Notice, Room, State } from "../protocol";
import { dismissed, toasted } from "../shell/toasts";
import type { RootState, Thunk } from "../store";
import { isFast } from "./clocks";
import { refreshMine } from "./lists";
import { currentSeek } from "./pairing";
import { refreshPending } from "./pending";
import { roomsHeard, whyNoSeat } from "./rooms";

const OFFERED = "You are offered a rematch.";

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

function isPlaying({ games, session }: RootState): boolean {
  const state = games[here().pathname.split("/")[2] ?? ""]?.replica.state;
  const myId = session.credentials?.user.id;
  return !!state && !state.result && state.players.some((player) => player.id === myId);
}

/** A league's clock runs from the first move, so a game on a fast one cannot wait for a click. */
function isUrgent({ league, timeControl: clock, result }: State): boolean {
  return !!league && !result && isFast(clock);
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
      link.call("lobby.get", { id }, leaving.signal).then(
        (room) => dispatch(roomsHeard([room])),
        () => {},
      );
      if (isExpectingGame(getState())) return goToGame(id);
      pointTo(id, "A game of yours has started.", "Play");
      link.call(`game.${id}.state`, {}, leaving.signal).then(
        (state) => isUrgent(state) && !isPlaying(getState()) && goToGame(id),
        () => {},
      );
    }

    function pointTo(id: string, text: string, action: string) {
      const href = `/game/${id}`;
      if (here().pathname !== href) dispatch(toasted({ text, link: { href, text: action } }));
    }

    const refresh = coalesce(() => dispatch(refreshPending(leaving.signal)).catch(() => {}));

    function hear(room: Room) {
      dispatch(roomsHeard([room]));
      if (room.challenged === userId) void refresh();
      else if (room.declined) dispatch(toasted({ text: whyNoSeat(room) }));
    }

    function onEvent(notice: Notice) {
      if (notice.type === "start") begin(notice.game);
      if (notice.type === "room") hear(notice.room);
      if (notice.type === "bye") {
        const link = { href: `/league/${notice.league}`, text: "See the league" };
        dispatch(toasted({ text: `You have a bye in round ${notice.round}.`, link }));
      }
      if (notice.type === "pending") void refresh();
      if (notice.type === "rematch") pointTo(notice.game, OFFERED, "See it");
      if (notice.type === "rematchWithdrawn") dispatch(dismissed(OFFERED));
    }

    /** Finds what was announced before this tab listened, or while the link was down. */
    async function catchUp() {
      const mine = await dispatch(refreshMine(userId, leaving.signal));
      const started = mine.filter(({ status }) => status === "started").map(({ id }) => id);
      const known = (atFirst ??= new Set(started));
      const missed = started.filter((id) => !known.has(id) && !begun.has(id));
      missed.forEach(begin);

      const wasSeeking = currentSeek(getState());
      await dispatch(refreshPending(leaving.signal));
      if (wasSeeking && !currentSeek(getState()) && missed.length === 0) {
        dispatch(toasted({ text: "Your search ended while you were offline." }));
      }
      const offer = getState().pairing.pending.rematches.find(({ by }) => !by.includes(userId));
      if (offer) pointTo(offer.game, OFFERED, "See it");
    }

    const onSubscribed = () => void catchUp().catch(() => {});
    link.follow(`user.${userId}.notice`, { onEvent, onSubscribed }, leaving.signal);
    return () => leaving.abort();
  };
