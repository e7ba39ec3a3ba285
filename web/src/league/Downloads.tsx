import { Download } from "lucide-react";
import { link } from "../link/link";
import { useAction } from "../link/useAction";
import type { League } from "../protocol";
import { saveFile } from "../ui/saveFile";

/** With an organiser's `secret`, the table carries the roster's ids. */
export function Downloads({ league, secret }: { league: League; secret: string | null }) {
  const at = `league.${league.id}` as const;

  async function file(what: "table" | "trf") {
    const { name, text, mediaType } = await link.call(`${at}.export`, { what, secret });
    saveFile(name, [text], mediaType);
  }
  async function games() {
    const lines = [];
    for await (const { records } of link.pages(`${at}.records`, {})) {
      lines.push(...records.map((record) => `${JSON.stringify(record)}\n`));
    }
    if (lines.length === 0)
      throw { reason: "not_found", message: "No game has been played to its end yet." };
    saveFile(`league-${league.number}-games.jsonl`, lines, "application/jsonl");
  }
  return (
    <section className="card padded stack downloads" aria-labelledby="downloads">
      <h2 id="downloads">Downloads</h2>
      <div className="row">
        <DownloadButton text="Table (CSV)" save={() => file("table")} />
        <DownloadButton text="All games" save={games} />
        {league.format === "swiss" && (
          <DownloadButton text="FIDE report (TRF)" save={() => file("trf")} />
        )}
      </div>
    </section>
  );
}

function DownloadButton({ text, save }: { text: string; save(): Promise<void> }) {
  const { run, busy } = useAction();
  return (
    <button className="button" aria-busy={busy} onClick={() => busy || run(save)}>
      <Download /> {busy ? "Fetching…" : text}
    </button>
  );
}
