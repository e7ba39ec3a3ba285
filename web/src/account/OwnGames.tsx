/** All of the user's games, as files to keep. */
import { Download } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Reply } from "../../client/calls";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import { useAction } from "../link/useAction";
import type { Cursor, GameFile } from "../protocol";
import { saveFile } from "../ui/saveFile";
import { counted } from "../ui/wording";
import { Section } from "./Section";

const PAUSE_MS = 5000;
const PAUSES = 12;

/** Thousands of games use up the allowance for reading, which soon comes back. */
async function page(after: Cursor, signal: AbortSignal): Promise<Reply<"games.records">> {
  for (let pauses = 0; ; pauses++) {
    try {
      return await link.call("games.records", { after, files: true }, signal);
    } catch (thrown) {
      if (asRefusal(thrown).reason !== "rate_limited" || pauses === PAUSES) throw thrown;
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    }
  }
}

const suffixOf = ({ name }: GameFile) => name.slice(name.lastIndexOf(".") + 1);

export function OwnGames() {
  const [count, setCount] = useState<number>();
  const [files, setFiles] = useState<GameFile[]>([]);
  const { run, busy } = useAction();
  const fetching = useRef<AbortController>(null);
  useEffect(() => () => fetching.current?.abort(), []);

  async function download() {
    const { signal } = (fetching.current = new AbortController());
    // By id, since a game that ends in the meantime can come twice.
    const lines = new Map<string, string>();
    const others = new Map<string, GameFile>();
    setCount(0);
    setFiles([]);
    try {
      let after: Cursor = null;
      do {
        const { records, files, next } = await page(after, signal);
        for (const record of records) lines.set(record.id, `${JSON.stringify(record)}\n`);
        for (const file of files) others.set(file.name, file);
        setCount(lines.size);
        after = next;
      } while (after);
    } catch (thrown) {
      setCount(undefined);
      if (signal.aborted) return;
      throw thrown;
    }
    if (lines.size > 0) saveFile("my-games.jsonl", [...lines.values()], "application/jsonl");
    setFiles([...others.values()]);
  }

  function status() {
    if (count === undefined) return "";
    if (busy) return `Fetched ${counted(count, "game")} so far…`;
    return count ? `Downloaded ${counted(count, "game")}.` : "You have played no games yet.";
  }

  return (
    <Section title="Your games">
      <p className="muted">
        One file with the players, moves and result of every game of yours, private and unfinished
        ones included. Chess and Go then also come as PGN and SGF.
      </p>
      <div className="row">
        <button className="button" aria-busy={busy} onClick={() => busy || run(download)}>
          <Download /> Download my games
        </button>
        {[...new Set(files.map(suffixOf))].map((suffix) => (
          <Collection key={suffix} files={files.filter((file) => suffixOf(file) === suffix)} />
        ))}
        <p className="note" role="status">
          {status()}
        </p>
      </div>
    </Section>
  );
}

/** Both formats allow games one after the other in a file. */
function Collection({ files }: { files: GameFile[] }) {
  const suffix = suffixOf(files[0]!);
  const texts = files.map(({ text }) => `${text.trimEnd()}\n\n`);
  return (
    <button
      className="button"
      onClick={() => saveFile(`my-games.${suffix}`, texts, files[0]!.mediaType)}
    >
      <Download /> {counted(files.length, "game")} as {suffix.toUpperCase()}
    </button>
  );
}
