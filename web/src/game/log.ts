import type { ChatLine, HistoryPage, Move, PastMove, Revealed, Scene, Update } from "../protocol";
import { patched } from "../../client/replica";
import { HIDDEN } from "../cards/cards";

/** A move as both a page of history and an Update tell it. */
export type LoggedMove = Omit<PastMove, "at">;

export type View = NonNullable<HistoryPage["view"]>;

/** What has happened in a game: its moves and take-backs, with none missing, and its chat. */
export interface Log {
  start: Scene | null;
  moves: LoggedMove[];
  chat: ChatLine[];
  /** In a game with secrets, whose view it starts with. */
  view?: View;
}

export const EMPTY_LOG: Log = { start: null, moves: [], chat: [] };

export function withPage(log: Log, page: HistoryPage): Log {
  return {
    start: log.start ?? page.start ?? null,
    moves: extended(revealing(log.moves, page.moves), page.moves),
    chat: merged(log.chat, page.chat),
    view: log.view ?? page.view,
  };
}

export function withEvent(log: Log, update: Update): Log {
  if (update.type === "chat") {
    const { id, seat, text, at } = update;
    return { ...log, chat: merged(log.chat, [{ id, seat, text, at }]) };
  }
  const moves = revealing(log.moves, update.revealed ?? []);
  if (update.type === "takeback" && update.takenBack) {
    const { ply, seat = 0, takenBack, diff = {}, info, scores } = update;
    const row = { ply, seat, move: "takeback", takenBack, diff, info, scores };
    return { ...log, moves: extended(moves, [row]) };
  }
  if (update.type !== "move") return moves === log.moves ? log : { ...log, moves };
  const { ply, seat, move, name, diff, info, scores } = update;
  return { ...log, moves: extended(moves, [{ ply, seat, move, name, diff, info, scores }]) };
}

/** Whether some of a move is hidden from the viewer, who may be told more later. */
export const isVeiled = ({ move }: Pick<Move, "move">) => move.includes(HIDDEN);

/** The moves that were not taken back, each with its place among those as its ply. */
export function standing(rows: LoggedMove[]): LoggedMove[] {
  const moves: LoggedMove[] = [];
  for (const row of rows) {
    if (row.takenBack) moves.length -= row.takenBack;
    else moves.push(row.ply === moves.length + 1 ? row : { ...row, ply: moves.length + 1 });
  }
  return moves;
}

/** The board at `ply`, or null while the log does not reach that far. */
export function sceneAt(log: Log, ply: number): (Scene & { lastMove: Move | null }) | null {
  if (!log.start || ply > log.moves.length) return null;
  const played = standing(log.moves.slice(0, ply));
  const lastMove = played.at(-1) ?? null;
  const { info, scores } = lastMove ?? log.start;
  const changes = Object.assign({}, ...played.map((move) => move.diff));
  return { cells: patched(log.start.cells, changes), info, scores, lastMove };
}

function revealing(moves: LoggedMove[], told: Revealed[]): LoggedMove[] {
  return told.reduce((sofar, { ply, move, name }) => {
    const known = sofar[ply - 1];
    return known && isVeiled(known) ? sofar.with(ply - 1, { ...known, move, name }) : sofar;
  }, moves);
}

function extended(moves: LoggedMove[], more: LoggedMove[]): LoggedMove[] {
  const fresh = more.filter((move) => move.ply > moves.length);
  return fresh[0]?.ply === moves.length + 1 ? [...moves, ...fresh] : moves;
}

export const lineKey = (line: ChatLine) => `${line.seat} ${line.id ?? line.at}`;

function merged(chat: ChatLine[], more: ChatLine[]): ChatLine[] {
  const lines = new Map([...chat, ...more].map((line) => [lineKey(line), line]));
  return [...lines.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}
