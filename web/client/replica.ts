import type { Cells, Diff, Move, Revealed, State, Update } from "./protocol";

/** The client's copy of a game. Updates may come twice, late or never. */
export interface Replica {
  state: State | null;
  /** Updates that cannot be applied until the ones before them are. */
  early: Update[];
  /** When `state` arrived, in milliseconds since 1970. Its clocks count from then. */
  at: number;
}

export const NO_REPLICA: Replica = { state: null, early: [], at: 0 };

export function patched(cells: Cells, diff: Diff): Cells {
  const next = { ...cells };
  for (const [name, cell] of Object.entries(diff)) {
    if (cell) next[name] = cell;
    else delete next[name];
  }
  return next;
}

export function withState(replica: Replica, state: State, at: number): Replica {
  if (replica.state && state.seq < replica.state.seq) return replica;
  return caughtUp({ state, early: replica.early, at }, at);
}

export function withUpdate(replica: Replica, update: Update, at: number): Replica {
  if (replica.state && update.seq <= replica.state.seq) return replica;
  return caughtUp({ ...replica, early: [...replica.early, update] }, at);
}

/** Whether only a fresh state can bring the replica up to date. */
export function hasGap(replica: Replica): boolean {
  return replica.early.length > 0;
}

function caughtUp(replica: Replica, at: number): Replica {
  const { state } = replica;
  if (!state) return replica;
  const early = replica.early.filter((update) => update.seq > state.seq);
  const next = early.find((update) => follows(state, update));
  return next ? caughtUp({ state: applied(state, next), early, at }, at) : { ...replica, early };
}

/** One that was made for another viewer tells only that the own one is missing. */
function follows(state: State, update: Update): boolean {
  if (update.viewer !== undefined && update.viewer !== state.viewer) return false;
  const plies = update.type === "move" || "takenBack" in update ? 1 : 0;
  return update.seq === state.seq + 1 && update.ply === state.ply + plies;
}

function applied(state: State, update: Update): State {
  // A chat line's `id` is its own, not the game's.
  const changed = Object.entries(update).filter(([field]) => field in state && field !== "id");
  const next: State = { ...state, ...Object.fromEntries(changed) };
  if (update.type === "move") {
    next.cells = patched(next.cells, update.diff);
    next.lastMove = withText(update, update);
  } else if (state.lastMove) {
    const revealed = update.revealed?.find(({ ply }) => ply === state.ply);
    if (revealed) next.lastMove = withText(state.lastMove, revealed);
  }
  return next;
}

function withText({ seat, diff }: Move, { move, name }: Move | Revealed): Move {
  return { seat, move, diff, ...(name === undefined ? {} : { name }) };
}
