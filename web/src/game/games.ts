import { createSlice, original, type PayloadAction } from "@reduxjs/toolkit";
import type { Refusal } from "../link/refusal";
import type { HistoryPage, State, Update } from "../protocol";
import { EMPTY_LOG, withEvent, withPage, type Log } from "./log";
import { NO_REPLICA, withState, type Replica } from "../../client/replica";

export interface Followed {
  followers: number;
  replica: Replica;
  log: Log;
  /** The one move that has been sent and not yet answered. */
  pending: { move: string; ply: number } | null;
  refusal: Refusal | null;
  /** Since when the server has not been answering, so that nobody knows if the clocks run. */
  doubtedAt: number | null;
}

/** When a game's clocks were read, and up to when they can be trusted to have run. */
export type Reading = Pick<Replica, "at"> & Pick<Followed, "doubtedAt">;

type Games = Record<string, Followed>;
type About<T = object> = PayloadAction<{ id: string } & T>;

function change(games: Games, id: string, how: (game: Followed) => Partial<Followed>): void {
  const game = original(games)![id];
  if (game) games[id] = { ...game, ...how(game) };
}

/** The games on screen, by id. */
export const games = createSlice({
  name: "games",
  initialState: {} as Games,
  reducers: {
    opened(games, { payload: { id } }: About) {
      games[id] ??= {
        followers: 0,
        replica: NO_REPLICA,
        log: EMPTY_LOG,
        pending: null,
        refusal: null,
        doubtedAt: null,
      };
      games[id].followers++;
    },
    closed(games, { payload: { id } }: About) {
      if (games[id] && --games[id].followers === 0) delete games[id];
    },
    stateFetched(games, { payload: { id, state, at } }: About<{ state: State; at: number }>) {
      change(games, id, ({ replica }) => ({
        replica: withState(replica, state, at),
        doubtedAt: null,
      }));
    },
    heard(games, { payload }: About<{ replica: Replica; update?: Update }>) {
      const { id, replica: heard, update } = payload;
      change(games, id, ({ replica, log, refusal }) => ({
        replica: heard.state ? withState(replica, heard.state, heard.at) : replica,
        log: update ? withEvent(log, update) : log,
        refusal: update ? refusal : null,
        doubtedAt: null,
      }));
    },
    doubted(games, { payload: { id, at } }: About<{ at: number }>) {
      change(games, id, ({ doubtedAt }) => ({ doubtedAt: doubtedAt ?? at }));
    },
    pageFetched(games, { payload: { id, page } }: About<{ page: HistoryPage }>) {
      change(games, id, ({ log }) => ({ log: withPage(log, page) }));
    },
    refused(games, { payload: { id, refusal } }: About<{ refusal: Refusal }>) {
      change(games, id, () => ({ refusal }));
    },
    moveSent(games, { payload: { id, move, ply } }: About<{ move: string; ply: number }>) {
      change(games, id, () => ({ pending: { move, ply } }));
    },
    moveSettled(games, { payload: { id, ply } }: About<{ ply: number }>) {
      change(games, id, ({ pending }) => ({ pending: pending?.ply === ply ? null : pending }));
    },
  },
});

/** The move that the board is still waiting to see. */
export function pendingMove({ pending, replica: { state } }: Followed): string | null {
  // The others' moves in the same round do not answer it.
  return pending && state && pending.ply >= (state.turnSince ?? state.ply) ? pending.move : null;
}
