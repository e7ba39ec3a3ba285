import { createContext, useRef, useState, type ReactNode } from "react";
import type { Refusal } from "../link/refusal";
import { useAction } from "../link/useAction";

/** The refusal that a field of this form is to show. */
export const FieldFault = createContext<Refusal | null>(null);

interface Props {
  submit: string;
  onSubmit(form: FormData): Promise<unknown>;
  /** The field at fault, by reason, where the server names none. */
  fieldOf?: Record<string, string>;
  /** A refusal is forgotten when this changes. */
  topic?: string;
  /** Its button does what cannot be undone. */
  danger?: boolean;
  children: ReactNode;
}

/** A form whose errors stand beside the field at fault, or else above its button. */
export function Form({ submit, onSubmit, fieldOf, topic, danger, children }: Props) {
  const element = useRef<HTMLFormElement>(null);
  const [last, setLast] = useState<(Refusal & { topic?: string }) | null>(null);
  const fault = last?.topic === topic ? last : null;

  function show(refusal: Refusal) {
    const name = refusal.field ?? fieldOf?.[refusal.reason] ?? "";
    const field = element.current?.elements.namedItem(name);
    const isShown = field instanceof HTMLInputElement && field.closest(".field") !== null;
    if (isShown) field.focus();
    setLast({ ...refusal, field: isShown ? name : undefined, topic });
  }
  const { run, busy } = useAction(show);

  return (
    <form
      ref={element}
      className="stack"
      noValidate
      onInput={() => setLast(null)}
      onSubmit={(event) => {
        event.preventDefault();
        if (busy) return;
        const form = event.currentTarget;
        const wrong = form.querySelector<HTMLInputElement>("input:invalid");
        if (!wrong) return void run(() => onSubmit(new FormData(form)));
        wrong.closest("details")?.setAttribute("open", "");
        show({ reason: "invalid", message: wrong.validationMessage, field: wrong.name });
      }}
    >
      <FieldFault value={fault}>{children}</FieldFault>
      {fault && !fault.field && (
        <p className="fault" role="alert">
          {fault.message}
        </p>
      )}
      <button className={`button ${danger ? "danger" : "primary"} large`} aria-busy={busy}>
        {submit}
      </button>
    </form>
  );
}

/** The field `name`, provided that the field `again` says the same. */
export function repeatedPassword(form: FormData, name = "password"): string {
  const password = String(form.get(name) ?? "");
  if (password === (form.get("again") ?? "")) return password;
  throw { reason: "invalid", field: "again", message: "The two passwords differ." };
}
