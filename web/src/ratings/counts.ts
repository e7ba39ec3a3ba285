import type { Result } from "../protocol";

/** Whether a rated game that has ended moves any rating. */
export function counts({ allMoved, result }: { allMoved: boolean; result: Result | null }) {
  if (!result || !allMoved || result.reason === "aborted") return false;
  return result.detail !== "organiser" && result.detail !== "removed";
}
