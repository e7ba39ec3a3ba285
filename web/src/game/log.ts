import type { ChatLine, HistoryPage, Move, PastMove, Scene, Update } from "../protocol";
import { patched } from "../../client/replica";

/** A move as both a page of history and an Update tell it. */
export type LoggedMove = Omit<PastMove, "at">;

/** What has happened in a game: its moves from the first, with none missing, and its chat. */
export interface Log {
  start: Scene | null;
  moves: LoggedMove[];
  chat: ChatLine[];
}

export const EMPTY_LOG: Log = { start: null, moves: [], chat: [] };

export function withPage(log: Log, page: HistoryPage): Log {
  return {
    start: log.start ?? page.start ?? null,
    moves: extended(log.moves, page.moves),
    chat: merged(log.chat, page.chat),
  };
}

export function withEvent(log: Log, update: Update): Log {
  if (update.type === "chat") {
    const { id, seat, text, at } = update;
    return { ...log, chat: merged(log.chat, [{ id, seat, text, at }]) };
  }
  if (update.type !== "move") return log;
  const { ply, seat, move, diff, info, scores } = update;
  return { ...log, moves: extended(log.moves, [{ ply, seat, move, diff, info, scores }]) };
}

/** The board after `ply` moves, or null while the log does not reach that far. */
export function sceneAt(log: Log, ply: number): (Scene & { lastMove: Move | null }) | null {
  if (!log.start || ply > log.moves.length) return null;
  const played = log.moves.slice(0, ply);
  const lastMove = played.at(-1) ?? null;
  const { info, scores } = lastMove ?? log.start;
  const changes = Object.assign({}, ...played.map((move) => move.diff));
  return { cells: patched(log.start.cells, changes), info, scores, lastMove };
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
