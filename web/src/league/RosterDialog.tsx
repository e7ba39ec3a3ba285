import { Download, Printer } from "lucide-react";
import { useEffect, useId, useState } from "react";
import { createPortal } from "react-dom";
import { absolute } from "../address";
import { link } from "../link/link";
import type { League, Roster, RosterRow } from "../protocol";
import { CopyButton } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { Check } from "../ui/fields";
import { Form } from "../ui/Form";
import { LoopbackNote } from "../ui/LoopbackNote";
import { Placeholder } from "../ui/Placeholder";
import { saveFile } from "../ui/saveFile";
import { personalPath } from "./code";
import { editable, withLinks } from "./rosterText";

interface Props {
  league: League;
  secret: string | null;
  onClose(): void;
}

export function RosterDialog({ league, secret, onClose }: Props) {
  const [roster, setRoster] = useState<Roster>();
  const [error, setError] = useState<unknown>();
  const [isEditing, setEditing] = useState(false);
  const { id, entrants } = league;
  useEffect(() => {
    link.call(`league.${id}.roster`, { secret }).then(setRoster, setError);
  }, [id, secret, entrants]);

  async function save(form: FormData) {
    const file = form.get("file") as File;
    const given = file.name ? { file: await base64Of(file) } : { text: String(form.get("text")) };
    const closed = form.has("closed") && (!!file.name || !!given.text?.trim());
    setRoster(await link.call(`league.${id}.roster`, { ...given, closed, secret }));
    setEditing(false);
  }
  return (
    <Dialog title="Roster" onClose={onClose}>
      {!roster ? (
        <Placeholder error={error} />
      ) : isEditing || roster.rows.length === 0 ? (
        <RosterForm roster={roster} onSave={save} />
      ) : (
        <Links league={league} roster={roster} onEdit={() => setEditing(true)} />
      )}
    </Dialog>
  );
}

/** The server reads the bytes, in whichever encoding the spreadsheet saved them. */
async function base64Of(file: File): Promise<string> {
  if (file.size > 48_000) {
    throw { reason: "invalid", message: "The file is over 48 kB. Keep only name, id and seed." };
  }
  return btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
}

function RosterForm({ roster, onSave }: { roster: Roster; onSave(form: FormData): Promise<void> }) {
  const id = useId();
  const [hasFile, setHasFile] = useState(false);
  return (
    <Form submit="Save the roster" onSubmit={onSave}>
      <p className="muted">
        Each name gets a personal link and code, so that nobody else can take it. A name that stays
        on the roster keeps its code.
      </p>
      <div className="field">
        <label htmlFor={id}>Names</label>
        <textarea
          id={id}
          name="text"
          rows={7}
          defaultValue={editable(roster.rows)}
          disabled={hasFile}
          spellCheck={false}
          aria-describedby={`${id}-note`}
        />
        <p id={`${id}-note`} className="note">
          One to a line, or cells pasted from a spreadsheet with the columns name, id and seed. Only
          the name is needed.
        </p>
      </div>
      <label className="file-choice">
        Or a CSV file
        <input name="file" type="file" onChange={(event) => setHasFile(!!event.target.value)} />
      </label>
      <Check
        name="closed"
        label="Only those on the roster may join"
        defaultChecked={roster.closed}
      />
    </Form>
  );
}

function Links({ league, roster, onEdit }: { league: League; roster: Roster; onEdit(): void }) {
  const { rows, closed } = roster;
  const linkOf = (row: RosterRow) => absolute(personalPath(league.id, row.code));
  // Without the byte order mark, Excel garbles accents.
  const download = () =>
    saveFile(
      `league-${league.number}-roster.csv`,
      ["\ufeff", withLinks(rows, linkOf, ",")],
      "text/csv",
    );
  return (
    <div className="stack roster">
      <p className="muted">
        {rows.filter(({ user }) => user).length} of {rows.length} have joined.{" "}
        {closed ? "Nobody else may." : "Others may join too."} Give each their own link or code, and
        keep this list off the projector.
      </p>
      <div className="row">
        <button className="button" onClick={() => print()}>
          <Printer /> Print slips
        </button>
        <button className="button" onClick={download}>
          <Download /> Download
        </button>
        <CopyButton text={withLinks(rows, linkOf, "\t")}>Copy all</CopyButton>
        <button className="button" onClick={onEdit}>
          Edit
        </button>
      </div>
      <LoopbackNote />
      <ul>
        {rows.map((row) => (
          <li key={row.code}>
            <span>
              <bdi>{row.name}</bdi>{" "}
              <small>{[row.id, row.user && "joined"].filter(Boolean).join(" · ")}</small>
            </span>
            <code>{inGroups(row.code)}</code>
            <CopyButton text={linkOf(row)} label={`Copy the link of ${row.name}`}>
              Link
            </CopyButton>
          </li>
        ))}
      </ul>
      {createPortal(<Slips league={league} rows={rows} />, document.body)}
    </div>
  );
}

/** The server passes over the dashes. */
const inGroups = (code: string) => code.replace(/.{4}(?=.)/g, "$&-");

/** Shown only on paper, to be cut apart. */
function Slips({ league, rows }: { league: League; rows: RosterRow[] }) {
  return (
    <ul className="slips">
      {rows.map(({ name, id, code }) => (
        <li key={code}>
          <b>
            <bdi>{name}</bdi> {id && <small>{id}</small>}
          </b>
          <p>
            To play in <bdi>{league.name}</bdi>, open {absolute(`/league/${league.number}`)}, choose
            “I have a code” and type
          </p>
          <code>{inGroups(code)}</code>
        </li>
      ))}
    </ul>
  );
}
