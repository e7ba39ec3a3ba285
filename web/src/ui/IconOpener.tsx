import { useState, type ReactNode } from "react";

interface Props {
  label: string;
  icon: ReactNode;
  children(close: () => void): ReactNode;
}

/** An icon button, and the dialog that it opens. */
export function IconOpener({ label, icon, children }: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        className="button icon"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        {icon}
      </button>
      {isOpen && children(() => setOpen(false))}
    </>
  );
}
