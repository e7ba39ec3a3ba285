/** The generated protocol, looked up by a name that holds an id in place of `*`. */
import type { Protocol, TimeControl } from "./protocol";

type WithIds<Table> = {
  [
    Name in keyof Table as Name extends `${infer Head}*${infer Tail}`
      ? `${Head}${string}${Tail}`
      : Name
  ]: Table[Name];
};
type Procedures = WithIds<Protocol["procedures"]>;
type Topics = WithIds<Protocol["topics"]>;
/** The schema of a request says only that its clock is an object. */
type WithClock<Fields> = {
  [Name in keyof Fields]: Name extends "clock" ? TimeControl | null : Fields[Name];
};

export type Procedure = keyof Procedures;
export type Topic = keyof Topics;
export type Reply<P extends Procedure> = Procedures[P]["reply"];
export type EventOf<T extends Topic> = Topics[T];
export type Arguments<P extends Procedure> = WithClock<Procedures[P]["request"]> & {
  /** For a partner: the user on whose behalf it calls. */
  asUser?: string;
};

/** What follows a procedure's name in a call. Arguments may be left out if none is required. */
export type Call<P extends Procedure> =
  Record<never, never> extends Procedures[P]["request"]
    ? [args?: Arguments<P>, signal?: AbortSignal]
    : [args: Arguments<P>, signal?: AbortSignal];

/** What can be asked of one game, or one league: `"resign"`, `"join"` and so on. */
export type Action<Of extends "game" | "league"> = keyof {
  [P in keyof Protocol["procedures"] as P extends `${Of}.*.${infer Name}` ? Name : never]: P;
};
