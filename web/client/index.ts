/** The JavaScript client: it reconnects, subscribes again and repeats calls safely. */

export type * from "./calls";
export * from "./client";
export { CallError } from "./errors";
export { Follower } from "./follower";
export * from "./protocol";
export type * from "./status";
