import { SHOULD_AUTOBATCH } from "@reduxjs/toolkit";
import { useEffect, useRef } from "react";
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
  (id: string, wants: Wants, signal: AbortSignal): Thunk<(move: string) => Promise<void>> =>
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

    return async (move) => {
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
    };
  };

export function useGame(id: string, { log }: Wants) {
  const dispatch = useAppDispatch();
  const send = useRef<(move: string) => unknown>(null);
  useEffect(() => {
    const leaving = new AbortController();
    send.current = dispatch(follow(id, { log }, leaving.signal));
    return () => leaving.abort();
  }, [dispatch, id, log]);
  const game = useAppSelector((state) => state.games[id]);
  return { game, play: (move: string) => void send.current?.(move) };
}
