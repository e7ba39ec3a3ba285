import { useState } from "react";
import { createPortal } from "react-dom";
import { absolute } from "../address";
import { useCatalog } from "../link/queries";
import { Copyable } from "../ui/Copyable";
import { Dialog } from "../ui/Dialog";
import { LoopbackNote } from "../ui/LoopbackNote";
import { snippet } from "./snippet";

interface Props {
  what: "game" | "league";
  id: string;
  title: string;
}

/** The last item in a line of terms: it gives the HTML that puts this page on another site. */
export function EmbedOffer({ what, id, title }: Props) {
  const catalog = useCatalog();
  const [isOpen, setIsOpen] = useState(false);
  if (!catalog?.anonymousWatching) return null;
  const path = `/${what}/${id}`;
  return (
    <span className="embed-offer">
      {" · "}
      <button onClick={() => setIsOpen(true)}>Embed</button>
      {isOpen &&
        createPortal(
          <Dialog title={`Embed this ${what}`} onClose={() => setIsOpen(false)}>
            <p>
              Paste this into a web page. Its visitors watch live, with no account.{" "}
              <a href={absolute(`/embed${path}`)} target="_blank" rel="noopener">
                See what they see
              </a>
            </p>
            <Copyable label="HTML to paste" text={snippet(path, title)} />
            <AllowedSites origins={catalog.embedOrigins} />
            <LoopbackNote />
          </Dialog>,
          document.body,
        )}
    </span>
  );
}

function AllowedSites({ origins }: { origins: string[] }) {
  if (origins.includes("*")) return null;
  const isNone = origins.length === 0;
  return (
    <p className={isNone ? "fault" : "note"}>
      {isNone ? "No site may show it yet." : `It works on ${origins.join(", ")}.`} The server's
      operator can allow yours in <code>HEXZONES_EMBED_ORIGINS</code>.
    </p>
  );
}
