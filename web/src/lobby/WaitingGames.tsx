import { Hourglass } from "lucide-react";
import { Link, useLocation } from "wouter";
import { counted } from "../ui/wording";
import { TurnFollowers, useWaitingGames } from "./ownGames";

/** Counts the games that wait for this user's move, besides the one on screen, and leads to them. */
export function WaitingGames() {
  const [path] = useLocation();
  const waiting = useWaitingGames().filter(({ id }) => path !== `/game/${id}`);
  const label = `Your turn in ${counted(waiting.length, "game")}`;
  return (
    <>
      <TurnFollowers />
      {waiting[0] && (
        <Link href={`/game/${waiting[0].id}`} className="turns" aria-label={label} title={label}>
          <span>
            <Hourglass />
            {waiting.length}
          </span>
        </Link>
      )}
    </>
  );
}
