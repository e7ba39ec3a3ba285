import { absolute } from "../address";

/** The HTML that embeds the page at `path`. The title may be a user's text. */
export function snippet(path: string, title: string): string {
  const escaped = title.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return (
    `<iframe src="${absolute(`/embed${path}`)}" title="${escaped}" width="800" height="450" ` +
    `style="border: 0; max-width: 100%"></iframe>`
  );
}
