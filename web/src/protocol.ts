/** The server's messages, as docs/api.md describes them. */

export interface User {
  id: string;
  username: string;
  guest: boolean;
}

export interface Credentials {
  token: string;
  user: User;
}

export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
  $ref?: string;
  $defs?: Record<string, Schema>;
}

export interface Kind {
  kind: string;
  title: string;
  seats: number;
  rules: string;
  options: Schema;
}

export interface Catalog {
  games: Kind[];
  guests: boolean;
  minPassword: number;
}

export type Options = Record<string, unknown>;

/** In seconds. */
export type TimeControl = null | { initial: number; increment: number } | { perMove: number };

export interface Room {
  id: string;
  version: number;
  kind: string;
  name: string;
  options: Options;
  clock: TimeControl;
  rated: boolean;
  locked: boolean;
  private: boolean;
  seats: number;
  players: User[];
  status: "waiting" | "started" | "over" | "closed";
  createdAt: string;
  /** When a waiting invitation closes. */
  expiresAt?: string;
  /** A waiting room is not listed while this is set. */
  hostOffline?: true;
}

export interface Seek {
  kind: string;
  clock: TimeControl;
  options?: Options;
}

export interface Pending {
  seek: Seek | null;
  /** `by` has the ids of the users who want it. */
  rematches: { game: string; by: string[] }[];
}

export type Notice =
  | { type: "pending" }
  | { type: "start"; game: string }
  | { type: "room"; room: Room }
  | { type: "rematch" | "rematchWithdrawn"; game: string; by: string };

export interface Cell {
  owner: number | null;
  [own: string]: unknown;
}
export type Cells = Record<string, Cell>;
export type Diff = Record<string, Cell | null>;
export type Info = Record<string, unknown>;

export interface Spot {
  name: string;
  x: number;
  y: number;
  role?: string;
}

export interface Layout {
  shape: "square" | "hex_flat" | "hex_pointy";
  cells: Spot[];
  [own: string]: unknown;
}

export interface Result {
  winner: number | null;
  ranks: number[];
  reason: "rules" | "resign" | "timeout" | "agreement" | "abandoned" | "aborted";
  /** What ended it, where that was neither a player's own act nor a clock. */
  detail?: "operator" | "organiser" | "removed" | "withdrawn" | "reset" | "computers";
}

export interface Move {
  seat: number;
  move: string;
  diff: Diff;
}

export interface State {
  id: string;
  kind: string;
  options: Options;
  players: User[];
  timeControl: TimeControl;
  rated: boolean;
  private: boolean;
  league: string | null;
  layout: Layout;
  cells: Cells;
  lastMove: Move | null;
  seq: number;
  ply: number;
  status: "running" | "paused" | "over";
  turn: number | null;
  legal: string[];
  scores: number[];
  info: Info;
  result: Result | null;
  online: boolean[];
  out: number[];
  drawOffers: number[];
  /** Milliseconds left per seat, as of sending. */
  clock: number[] | null;
  /** Milliseconds until the game is aborted. While it is set, no clock runs. */
  firstMove: number | null;
  claimAt: (string | null)[];
  /** By seat, what it may do now besides moving. */
  may: ("abort" | "resign" | "draw" | "claim")[][];
  allMoved: boolean;
}

export interface ChatLine {
  id: string;
  seat: number;
  text: string;
  at: string;
}

export type Update = Pick<State, "seq" | "ply"> &
  Partial<Omit<State, "id">> &
  (
    | ({ type: "move" } & Move)
    | ({ type: "chat" } & ChatLine)
    | { type: "start" | "status" | "draw"; diff?: Diff }
  );

export interface Scene {
  cells: Cells;
  info: Info;
  scores: number[];
}

export interface PastMove extends Move {
  ply: number;
  info: Info;
  scores: number[];
}

export interface HistoryPage {
  start?: Scene | null;
  moves: PastMove[];
  chat: ChatLine[];
  next: number | null;
}

export interface Rating {
  rating: number;
  games: number;
  provisional: boolean;
}

export interface KindRating extends Rating {
  kind: string;
  /** The rating before the first game of `history`, if that was the first of all. */
  before: number | null;
  history: { at: string; rating: number; game: string }[];
}

export interface PastGame {
  id: string;
  kind: string;
  players: User[];
  result: Result;
  scores: number[];
  rated: boolean;
  private: boolean;
  allMoved: boolean;
  endedAt: string;
}

export interface Standing {
  user: User;
  played: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
  headToHead: number;
  sonnebornBerger: number;
  rank: number;
  online: boolean;
  withdrawn: boolean;
  ready: boolean;
  /** The id of the game that they are playing. */
  game: string | null;
  removed: boolean;
  /** How many of their games are still to start. */
  pending: number;
  /** While the league waits for them: from when they can forfeit. */
  forfeitAt: string | null;
  medal: number | null;
}

export interface League {
  id: string;
  version: number;
  number: number;
  kind: string;
  name: string;
  status: "waiting" | "running" | "finished";
  rounds: number;
  clock: TimeControl;
  options: Options;
  awaySeconds: number;
  creator: User | null;
  createdAt: string;
  total: number;
  finished: number;
  botPort: number | null;
  standings: Standing[];
}

export type ListedLeague = Omit<League, "standings"> & { entrants: number };

export interface LeagueGame {
  id: string;
  round: number;
  players: User[];
  status: "pending" | "running" | "over";
  /** By seat. Both are 0 if both stayed away. */
  points: number[] | null;
  /** Decided unplayed, so that there is no game to see. */
  forfeit: boolean;
  startedAt: string | null;
}

/** Where a list goes on. Only the server reads it. */
export type Cursor = string | number | null;
