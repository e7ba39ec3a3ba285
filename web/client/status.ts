/** After `refused`, which means that the token is no good, and `closed`, nothing is dialled. */
export type Status = "connecting" | "open" | "lost" | "refused" | "closed";
