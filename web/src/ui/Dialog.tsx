import { X } from "lucide-react";
import { useEffect, useId, useRef, type MouseEvent, type ReactNode } from "react";
import { spendClick } from "./doubleClick";

interface Props {
  title: string;
  onClose(): void;
  children: ReactNode;
}

/** The backdrop's events have the dialog as their target, but so have its scrollbar's. */
function isOnBackdrop({ target, currentTarget, clientX: x, clientY: y }: MouseEvent): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}

/** An overlay, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useEffect(() => {
    const dialog = element.current;
    if (!dialog || dialog.open) return;
    dialog.showModal();
    dialog.querySelector<HTMLElement>("[data-autofocus]")?.focus();
  }, []);
  useEffect(() => {
    spendClick();
    return spendClick;
  }, []);
  return (
    <dialog
      ref={element}
      className="dialog"
      aria-labelledby={id}
      onClose={onClose}
      onMouseDown={(event) => isOnBackdrop(event) && event.currentTarget.close()}
    >
      <div className="padded stack">
        <header className="spread">
          <h2 id={id}>{title}</h2>
          <button
            className="button icon"
            aria-label="Close"
            onClick={() => element.current?.close()}
          >
            <X />
          </button>
        </header>
        {children}
      </div>
    </dialog>
  );
}
