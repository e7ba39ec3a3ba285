/** The server's messages, which are generated, and the few types that only the screens need. */
import type * as wire from "../client/protocol";

export type * from "../client/protocol";

/** In seconds. Null is a game without a clock. */
export type TimeControl = wire.TimeControl | null;

/** What the forms read of a game's `options`, which is a JSON Schema. */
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

export type Rating = Pick<wire.UserRating, "rating" | "games" | "provisional">;

/** Where a list goes on. Only the server reads it. */
export type Cursor = string | null;

export type LeagueFormat = wire.League["format"];
