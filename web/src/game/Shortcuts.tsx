import { BookOpen, MessageSquare } from "lucide-react";
import type { ChatLine, User } from "../protocol";
import { spendClick } from "../ui/doubleClick";

interface Props {
  players: User[];
  /** Null in a game without a chat. */
  chat: ChatLine[] | null;
}

function goTo(id: string) {
  spendClick();
  const section = document.getElementById(id);
  section?.scrollIntoView({ block: "center" });
  section?.focus({ preventScroll: true });
}

/** On a phone, the way to what lies below the board, with the latest line of the chat. */
export function Shortcuts({ players, chat }: Props) {
  const latest = chat?.at(-1);
  return (
    <div className="shortcuts">
      <button className="button" onClick={() => goTo("rules")}>
        <BookOpen /> Rules
      </button>
      {chat && (
        <button className={latest ? "button soft" : "button"} onClick={() => goTo("chat")}>
          <MessageSquare />
          {latest ? (
            <span>
              <span className="unseen">Chat. </span>
              <bdi>{players[latest.seat]?.username}</bdi>: <bdi>{latest.text}</bdi>
            </span>
          ) : (
            "Chat"
          )}
        </button>
      )}
    </div>
  );
}
