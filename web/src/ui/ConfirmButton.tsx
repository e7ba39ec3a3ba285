import { useState, type ReactNode } from "react";
import { Dialog } from "./Dialog";

interface Props {
  question: string;
  consequence: string;
  answer: string;
  onConfirm(): void;
  className?: string;
  label?: string;
  children: ReactNode;
}

/** A button for what cannot be undone. */
export function ConfirmButton(props: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button
        className={props.className ?? "button"}
        aria-label={props.label}
        title={props.label}
        onClick={() => setAsking(true)}
      >
        {props.children}
      </button>
      {asking && (
        <Dialog title={props.question} onClose={() => setAsking(false)}>
          <p className="muted">{props.consequence}</p>
          <form method="dialog" className="row fill">
            <button className="button large" data-autofocus>
              Cancel
            </button>
            <button className="button danger large" onClick={props.onConfirm}>
              {props.answer}
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}
