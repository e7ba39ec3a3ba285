/** A roster as text for a spreadsheet. */
import type { RosterRow } from "../protocol";

type Cell = string | number | null;

function table(rows: Cell[][], separator: string): string {
  const quoted = (text: string) =>
    /["\t\n,]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return rows
    .map((row) => row.map((cell) => quoted(String(cell ?? ""))).join(separator))
    .join("\n");
}

/** What gives the same roster when it is saved again, with only the columns in use. */
export function editable(rows: RosterRow[]): string {
  if (rows.length === 0) return "";
  const fields = (["name", "id", "seed"] as const).filter((field) =>
    rows.some((row) => row[field] !== null),
  );
  return table([fields, ...rows.map((row) => fields.map((field) => row[field]))], ",") + "\n";
}

/** With an apostrophe where a spreadsheet would see a formula, drop a zero or round a number. */
function inert(text: string | null): string {
  const plain = (text ?? "").replace(/(^|;)(?=[\s"]*[-=+@\uff0b\uff0d\uff1d\uff20])/g, "$1'");
  return /^(0\d+|\d{12,})$/.test(plain) ? `'${plain}` : plain;
}

/** Each row with its code and its link, for a mail merge. */
export function withLinks(
  rows: RosterRow[],
  linkOf: (row: RosterRow) => string,
  separator: string,
) {
  const lines = rows.map((row) => [inert(row.name), inert(row.id), row.code, linkOf(row)]);
  return table([["name", "id", "code", "link"], ...lines], separator) + "\n";
}
