import { useCatalog, useKinds } from "../link/queries";
import { lookOf } from "../looks";
import type { Room } from "../protocol";
import { timeControlText } from "../ui/wording";
import { optionFields, unusualOptions } from "./schema";

type Props = Pick<Room, "kind" | "clock"> &
  Partial<Pick<Room, "options" | "rated" | "private">> & { untitled?: boolean };

/** A game's terms in one line: "Othello · Board size: 6 · 5 min + 3 s · Rated". */
export function Terms({ kind, clock, options = {}, rated, private: isPrivate, untitled }: Props) {
  const { title } = useKinds()(kind);
  const schema = useCatalog()?.games.find((game) => game.kind === kind)?.options ?? {};
  const idle = lookOf(kind).idleOptions?.(options) ?? [];
  const fields = optionFields(schema).filter(({ name }) => !idle.includes(name));
  return [
    !untitled && title,
    ...unusualOptions(fields, options),
    timeControlText(clock),
    rated && "Rated",
    isPrivate && "Private",
  ]
    .flatMap((term) => (term ? term.replaceAll(" ", "\u00a0") : []))
    .join("\u00a0· ");
}
