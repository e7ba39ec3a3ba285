import { Check, Copy } from "lucide-react";
import { useState, type MouseEvent, type ReactNode } from "react";

/** A link or a command, with the button that copies it. */
export function Copyable({ label, text }: { label: string; text: string }) {
  return (
    <div className="copyable" role="group" aria-label={label}>
      <code>
        {text
          .split(/( )/)
          .map((word, index) => (word === " " ? word : <span key={index}>{word}</span>))}
      </code>
      <CopyButton text={text}>Copy</CopyButton>
    </div>
  );
}

export function CopyButton(props: { text: string; label?: string; children: ReactNode }) {
  const { text, label, children } = props;
  const [copied, setCopied] = useState(false);

  async function copy({ currentTarget: button }: MouseEvent) {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // Pages served over plain HTTP, as on a classroom's network, have no Clipboard API.
      const holder = Object.assign(document.createElement("pre"), { textContent: text });
      button.after(holder);
      getSelection()?.selectAllChildren(holder);
      setCopied(document.execCommand("copy"));
      holder.remove();
    }
  }

  return (
    <button className="button" aria-label={label} onClick={copy} onBlur={() => setCopied(false)}>
      {copied ? <Check /> : <Copy />}
      <span aria-live="polite">{copied ? "Copied" : children}</span>
    </button>
  );
}
