import { Trophy } from "lucide-react";
import { Link } from "wouter";
import { Board } from "../board/Board";
import { isCounted } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import { useLook } from "../looks";
import type { User } from "../protocol";
import { UserName } from "../ui/UserName";
import { scoresText } from "../ui/wording";
import { useGame } from "./useGame";

interface Props {
  id: string;
  kind: string;
  players: User[];
}

/** A small board that follows its game and leads to it. */
export function LiveBoard({ id, kind, players }: Props) {
  const state = useGame(id, { log: false }).game?.replica.state;
  const look = useLook(kind, state?.options);
  return (
    <Link href={`/game/${id}`} className="card live-board">
      <span className="picture">{state && <Board look={look} picture={state} />}</span>
      {(state?.players ?? players).map((user, seat) => (
        <span key={seat} className="line">
          <SeatMark look={look} seat={seat} />
          <UserName user={user} />
          {state?.result?.winner === seat && <Trophy role="img" aria-label="Won" />}
          {look.showsScores && (
            <b>{state && isCounted(state.info) && scoresText([state.scores[seat] ?? 0])}</b>
          )}
        </span>
      ))}
    </Link>
  );
}
