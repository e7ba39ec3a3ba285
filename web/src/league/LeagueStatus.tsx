import type { League } from "../protocol";

const TEXTS = { waiting: "Open to join", running: "Running", finished: "Finished" };

export function LeagueStatus({ status }: Pick<League, "status">) {
  return <span className={status === "finished" ? "tag" : "tag accent"}>{TEXTS[status]}</span>;
}
