import { SHOULD_AUTOBATCH } from "@reduxjs/toolkit";
import { useEffect, useRef } from "react";
import type { Referee } from "../board/usePicker";
import { coalesce } from "../link/coalesce";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import type { HistoryPage, State, Update } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppDispatch, useAppSelector, type Thunk } from "../store";
import { games, pendingMove } from "./games";
import { hasGap } from "./replica";

const { actions } = games;

/** A room is `started` a moment before its game exists. */
const BIRTH_TRIES = 20;
const BIRTH_PAUSE_MS = 250;

interface Wants {
  /** Also keep the moves and the chat. Without it, the board redraws at most once a frame. */
  log: boolean;
}

/** Keeps a game up to date until `signal` aborts. Returns the way to play in it. */
const follow =
  (id: string, wants: Wants, signal: AbortSignal): Thunk<Referee> =>
  (dispatch, getState) => {
    const game = () => getState().games[id];

    async function fetchState(tries = 1): Promise<State> {
      try {
        return await link.call<State>(`game.${id}.state`, {}, signal);
      } catch (thrown) {
        if (asRefusal(thrown).reason !== "not_found" || tries === BIRTH_TRIES) throw thrown;
        await new Promise((resolve) => setTimeout(resolve, BIRTH_PAUSE_MS));
        return fetchState(tries + 1);
      }
    }

    const catchUp = coalesce(async () => {
      try {
        const state = await fetchState();
        dispatch(actions.stateFetched({ id, state, at: Date.now() }));
        if (wants.log) {
          const { start, moves } = game()!.log;
          const from = start ? { after: moves.length } : {};
          for await (const page of link.pages<HistoryPage>(`game.${id}.history`, from, signal)) {
            dispatch(actions.pageFetched({ id, page }));
          }
        }
        if (isBehind()) void catchUp();
      } catch (thrown) {
        if (!signal.aborted) dispatch(actions.refused({ id, refusal: asRefusal(thrown) }));
      }
    });

    function isBehind(): boolean {
      const { replica, log } = game() ?? {};
      if (!replica?.state || !log) return false;
      return hasGap(replica) || (wants.log && log.moves.length < replica.state.ply);
    }

    function hear(update: Update) {
      const heard = actions.updateHeard({ id, update, at: Date.now() });
      dispatch({ ...heard, meta: { [SHOULD_AUTOBATCH]: !wants.log } });
      if (isBehind()) void catchUp();
    }

    dispatch(actions.opened({ id }));
    signal.addEventListener("abort", () => dispatch(actions.closed({ id })));
    link.follow(`game.${id}.update`, { onEvent: hear, onSubscribed: catchUp }, signal);

    async function play(move: string) {
      const before = game();
      if (!before?.replica.state || pendingMove(before)) return;
      const { ply } = before.replica.state;
      dispatch(actions.moveSent({ id, move, ply }));
      try {
        hear(await link.call<Update>(`game.${id}.play`, { move, ply }, signal));
      } catch (thrown) {
        if (signal.aborted) return;
        dispatch(toasted({ text: asRefusal(thrown).message }));
        void catchUp();
      } finally {
        dispatch(actions.moveSettled({ id, ply }));
      }
    }

    /** The move is not among the legal ones of this ply, so sending it can only be refused. */
    async function objection(move: string) {
      const ply = game()?.replica.state?.ply;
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
