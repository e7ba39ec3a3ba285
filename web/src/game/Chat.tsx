import { SendHorizontal } from "lucide-react";
import { useEffect, useRef, useState, type SyntheticEvent } from "react";
import type { Look } from "../board/look";
import { SeatMark } from "../board/SeatMark";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { BlockButton } from "../people/BlockButton";
import { useBlocks } from "../people/queries";
import type { ChatLine, State } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { useCue } from "../ui/useCue";
import { isComputer } from "../ui/UserName";
import { lineKey, type Log } from "./log";

const LONGEST_LINE = 500;

interface Props {
  look: Look;
  state: State;
  lines: ChatLine[];
  seat: number | null;
}

/** The lines to show, which are not of blocked or deleted users, or null if there is no chat. */
export function useChat({ players }: State, log: Log, seat: number | null): ChatLine[] | null {
  const hasCompany = players.filter((each) => !isComputer(each) && !each.deleted).length > 1;
  const lines = log.chat.filter((line) => !players[line.seat]!.deleted);
  const hasChat = lines.length > 0 || (seat !== null && hasCompany);
  const blocks = useBlocks({ skip: !hasChat });
  if (!log.start || !hasChat || blocks.isLoading) return null;
  return lines.filter((line) => !blocks.has(players[line.seat]!.id));
}

export function Chat({ look, state, lines, seat }: Props) {
  const dispatch = useAppDispatch();
  const box = useRef<HTMLDivElement>(null);
  const blocks = useBlocks();
  const [draft, setDraft] = useState("");
  useEffect(() => void box.current?.scrollTo(0, box.current.scrollHeight), [lines.length]);

  useCue("message", lines.filter((line) => line.seat !== seat).length);

  function send(event: SyntheticEvent) {
    event.preventDefault();
    const text = draft.trim();
    if (!text) return;
    setDraft("");
    link.call(`game.${state.id}.chat`, { text }).catch((thrown) => {
      setDraft((typedSince) => typedSince || text);
      dispatch(toasted({ text: asRefusal(thrown).message }));
    });
  }

  const hasBlocked = state.players.some(({ id }) => blocks.has(id));
  const maySpeak = seat !== null && !hasBlocked;
  const blockable = state.players.filter(
    ({ id }, each) => each !== seat && (blocks.has(id) || lines.some((line) => line.seat === each)),
  );
  return (
    <section id="chat" className="card chat" aria-label="Chat" tabIndex={-1}>
      <div ref={box} role="log" aria-label="Chat messages" tabIndex={0}>
        {lines.length === 0 && !hasBlocked && <p className="muted">No messages yet.</p>}
        {lines.map((line) => (
          <p key={lineKey(line)}>
            <SeatMark look={look} seat={line.seat} />{" "}
            <b>
              <bdi>{state.players[line.seat]?.username}</bdi>
            </b>{" "}
            <bdi>{line.text}</bdi>
          </p>
        ))}
      </div>
      {hasBlocked && (
        <p className="note">
          You have blocked a player, so their lines are hidden
          {seat !== null && " and you cannot chat"}.
        </p>
      )}
      {blockable.length > 0 && (
        <div className="row blocks">
          {blockable.map((user) => (
            <BlockButton key={user.id} user={user} named />
          ))}
        </div>
      )}
      {maySpeak && !state.private && <p className="note">Anyone who watches can read this chat.</p>}
      {maySpeak && (
        <form onSubmit={send}>
          <input
            aria-label="Message"
            placeholder="Say something"
            autoComplete="off"
            maxLength={LONGEST_LINE}
            value={draft}
            onChange={(event) => setDraft(event.target.value)}
          />
          <button className="button icon" aria-label="Send">
            <SendHorizontal />
          </button>
        </form>
      )}
    </section>
  );
}
