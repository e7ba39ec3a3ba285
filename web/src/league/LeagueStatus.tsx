import type { ListedLeague } from "../protocol";

function statusText({ status, paused, joinable, closed }: ListedLeague): string {
  if (status === "finished") return "Finished";
  if (paused) return "Paused";
  const isOpen = joinable && !closed;
  if (status === "waiting") return isOpen ? "Open to join" : "Not started";
  return isOpen ? "Running, still open" : "Running";
}

export function LeagueStatus({ league }: { league: ListedLeague }) {
  const className = league.status === "finished" ? "tag" : "tag accent";
  return <span className={className}>{statusText(league)}</span>;
}
