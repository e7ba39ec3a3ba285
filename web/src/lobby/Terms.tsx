import { useKinds } from "../link/queries";
import type { Room } from "../protocol";
import { timeControlText } from "../ui/wording";

type Props = Pick<Room, "clock"> & Partial<Pick<Room, "kind" | "rated" | "private">>;

/** A game's terms in one line: "Othello · 5 min + 3 s · Rated". */
export function Terms({ kind, clock, rated, private: isPrivate }: Props) {
  const kinds = useKinds();
  return [
    kind && kinds(kind).title,
    timeControlText(clock),
    rated && "Rated",
    isPrivate && "Private",
  ]
    .filter(Boolean)
    .join(" · ");
}
