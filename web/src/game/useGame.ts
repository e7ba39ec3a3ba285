import { SHOULD_AUTOBATCH } from "@reduxjs/toolkit";
import { useEffect, useRef } from "react";
import { coalesce } from "../../client/coalesce";
import { Follower } from "../../client/follower";
import type { Referee } from "../board/usePicker";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { toasted } from "../shell/toasts";
import { useAppDispatch, useAppSelector, type Thunk } from "../store";
import { games, pendingMove } from "./games";
import { isVeiled } from "./log";

const { actions } = games;

interface Wants {
  /** Also keep the moves and the chat. Without it, the board redraws at most once a frame. */
  log: boolean;
}

/** Copies a followed game into the store until `signal` aborts. Returns the way to play in it. */
const follow =
  (id: string, wants: Wants, signal: AbortSignal): Thunk<Referee> =>
  (dispatch, getState) => {
    const game = () => getState().games[id];

    function onRefusal(thrown: unknown) {
      if (!signal.aborted) dispatch(actions.refused({ id, refusal: asRefusal(thrown) }));
    }

    function isLogBehind(): boolean {
      const { replica, log } = game() ?? {};
      return !!replica?.state && !!log && log.moves.length < replica.state.ply;
    }

    const fetchLog = coalesce(async () => {
      try {
        const { start, moves } = game()!.log;
        // What was missed may have revealed an earlier move.
        const veiled = moves.findIndex(isVeiled);
        const from = start ? { after: veiled < 0 ? moves.length : veiled } : {};
        for await (const page of link.pages(`game.${id}.history`, from, signal)) {
          dispatch(actions.pageFetched({ id, page }));
        }
        if (isLogBehind()) void fetchLog();
      } catch (thrown) {
        onRefusal(thrown);
      }
    });

    dispatch(actions.opened({ id }));
    const follower = new Follower(link, id, {
      awaitsBirth: true,
      onRefusal,
      onHeard(replica, update) {
        const heard = actions.heard({ id, replica, update });
        dispatch({ ...heard, meta: { [SHOULD_AUTOBATCH]: !wants.log } });
        // A fetched State follows an outage or a gap, in which chat may have been missed too.
        if (wants.log && (!update || isLogBehind())) void fetchLog();
      },
    });
    signal.addEventListener("abort", () => {
      follower.close();
      dispatch(actions.closed({ id }));
    });

    async function play(move: string) {
      const before = game();
      if (!before?.replica.state || pendingMove(before)) return;
      const { ply } = before.replica.state;
      dispatch(actions.moveSent({ id, move, ply }));
      try {
        await follower.play(move, ply);
      } catch (thrown) {
        if (!signal.aborted) dispatch(toasted({ text: asRefusal(thrown).message }));
      } finally {
        dispatch(actions.moveSettled({ id, ply }));
      }
    }

    /** The move is not among the legal ones of this ply, so sending it can only be refused. */
    async function objection(move: string) {
      const ply = game()?.replica.state?.ply;
      if (ply === undefined) return null;
      const refusal = await link.call(`game.${id}.play`, { move, ply }).then(() => null, asRefusal);
      return refusal?.reason === "illegal_move" ? refusal.message : null;
    }

    return { play, objection };
  };

export function useGame(id: string, { log }: Wants) {
  const dispatch = useAppDispatch();
  const following = useRef<Referee>(null);
  useEffect(() => {
    const leaving = new AbortController();
    following.current = dispatch(follow(id, { log }, leaving.signal));
    return () => leaving.abort();
  }, [dispatch, id, log]);
  const game = useAppSelector((state) => state.games[id]);
  const referee: Referee = {
    play: (move) => following.current?.play(move),
    objection: async (move) => following.current?.objection(move) ?? null,
  };
  return { game, referee };
}
