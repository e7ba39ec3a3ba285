import { Check, Copy } from "lucide-react";
import { useRef, useState } from "react";

/** A link or a command, with the button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  const shown = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy() {
    getSelection()?.selectAllChildren(shown.current!);
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Pages served over plain HTTP, as on a classroom's network, have no Clipboard API.
      setCopied(document.execCommand("copy"));
    }
  }

  return (
    <div className="copyable" role="group" aria-label={label}>
      <code ref={shown}>
        {text
          .split(/( )/)
          .map((word, index) => (word === " " ? word : <span key={index}>{word}</span>))}
      </code>
      <button className="button" onClick={copy} onBlur={() => setCopied(false)}>
        {copied ? <Check /> : <Copy />}
        <span aria-live="polite">{copied ? "Copied" : "Copy"}</span>
      </button>
    </div>
  );
}
