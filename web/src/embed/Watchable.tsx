import { useEffect, useState, type ReactNode } from "react";
import { link } from "../link/link";
import { useCatalog } from "../link/queries";
import { asRefusal, type Refusal } from "../link/refusal";
import { useNow } from "../ui/useNow";
import { Frame, Notice } from "./Frame";

const ID = /^[0-9a-f-]{36}$/;
const RETRY_MS = 10_000;

interface Props {
  what: "game" | "league";
  id: string;
  children: ReactNode;
}

/** Shows its children once the server lets a visitor read the game or league, and till then why not. */
export function Watchable({ what, id, children }: Props) {
  const answer = useAdmission(ID.test(id) ? `${what}.${id}` : null);
  const catalog = useCatalog();
  const path = `/${what}/${id}`;
  if (answer === "admitted") return children;
  if (!ID.test(id) || (what === "league" && answer?.reason === "not_found")) {
    return <Notice title={`There is no such ${what}`}>Check the address.</Notice>;
  }
  if (catalog?.anonymousWatching === false) {
    return (
      <Notice title="Sign in to watch" path={path}>
        This server shows its games and leagues only to its users.
      </Notice>
    );
  }
  if (!answer || !catalog) return <Frame path={path} />;
  // To a visitor, a room that still waits for players looks the same as an id that was never used.
  if (answer.reason === "not_found") {
    return (
      <Notice title="No game here yet" path={path}>
        It has not started, or the address is wrong. A public game appears here when it starts.
      </Notice>
    );
  }
  const title = answer.reason === "forbidden" ? "This game is private" : `Cannot show this ${what}`;
  return (
    <Notice title={title} path={path}>
      {answer.message}
    </Notice>
  );
}

/** Asks for the state again at each update, since a game's first one says that it has started. */
function useAdmission(subject: `${Props["what"]}.${string}` | null) {
  const [answer, setAnswer] = useState<Refusal | "admitted" | null>(null);
  const isAdmitted = answer === "admitted";
  const retry = useNow(!isAdmitted && answer?.reason === "rate_limited" ? RETRY_MS : null);
  useEffect(() => {
    if (!subject || isAdmitted) return;
    const leaving = new AbortController();
    const { signal } = leaving;
    const ask = async () => {
      const state = link.call(`${subject}.state`, {}, signal);
      const heard = await state.then(() => "admitted" as const, asRefusal);
      if (!signal.aborted) setAnswer((known) => (known === "admitted" ? known : heard));
    };
    link.follow(`${subject}.update`, { onEvent: ask, onSubscribed: ask }, signal);
    return () => leaving.abort();
  }, [subject, isAdmitted, retry]);
  return answer;
}
