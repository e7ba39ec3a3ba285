import { Flag } from "lucide-react";
import { useState } from "react";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import type { ChatLine, Report, User } from "../protocol";
import { toasted } from "../shell/toasts";
import { useAppDispatch } from "../store";
import { Dialog } from "../ui/Dialog";
import { Select, TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { IconOpener } from "../ui/IconOpener";
import { isComputer, nameOf } from "../ui/UserName";

type Complaint = Report["reason"];

export const COMPLAINTS: Record<Complaint, string> = {
  abuse: "Abuse",
  cheating: "Cheating",
  name: "Offensive name",
  other: "Something else",
};
const LONGEST_NOTE = 500;

interface Props {
  /** In a game, in the order of their seats. */
  users: User[];
  game?: string;
  chat?: ChatLine[];
}

/** Reports one of these users to the admins, with one of their chat lines if need be. */
export function ReportButton({ users, game, chat = [] }: Props) {
  const me = useMe();
  const others = users.filter((user) => user.id !== me.id && !isComputer(user) && !user.deleted);
  if (others.length === 0) return null;
  const linesOf = (user: User) => chat.filter((line) => users[line.seat]?.id === user.id);
  return (
    <IconOpener label={game ? "Report a player" : "Report this user"} icon={<Flag />}>
      {(close) => <ReportDialog {...{ others, game, linesOf }} onClose={close} />}
    </IconOpener>
  );
}

interface DialogProps {
  others: User[];
  game?: string;
  linesOf(user: User): ChatLine[];
  onClose(): void;
}

function ReportDialog({ others, game, linesOf, onClose }: DialogProps) {
  const dispatch = useAppDispatch();
  const [index, setIndex] = useState(0);
  const [reason, setReason] = useState<Complaint>("abuse");
  const [chosen, setChosen] = useState<string | null>(null);
  const user = others[index]!;
  const lines = linesOf(user).toReversed();
  const line = lines.find(({ at }) => at === chosen)?.at ?? null;

  async function send(form: FormData) {
    const note = String(form.get("note"));
    await link.call("auth.report", { user: user.id, reason, note, game, line });
    dispatch(toasted({ text: "Your report has gone to the admins." }));
    onClose();
  }

  return (
    <Dialog title={`Report ${others.length > 1 ? "a player" : nameOf(user)}`} onClose={onClose}>
      <Form submit="Send the report" onSubmit={send}>
        {others.length > 1 && (
          <Select
            label="Player"
            value={index}
            choices={others.map((each, position) => [position, nameOf(each)])}
            onChange={setIndex}
          />
        )}
        <Select
          label="Reason"
          value={reason}
          choices={Object.entries(COMPLAINTS) as [Complaint, string][]}
          onChange={setReason}
        />
        {lines.length > 0 && (
          <Select
            label="Chat line"
            value={line}
            choices={[
              [null, "None in particular"],
              ...lines.map(({ at, text }): [string, string] => [at, text]),
            ]}
            onChange={setChosen}
          />
        )}
        <TextField
          label="What happened (optional)"
          name="note"
          autoComplete="off"
          maxLength={LONGEST_NOTE}
          hint={`Only admins see a report${game ? ", and with it this game's chat" : ""}.`}
        />
      </Form>
    </Dialog>
  );
}
