import { KeyRound } from "lucide-react";
import { useState } from "react";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";

/** The way in for an organiser who has the secret, but did not come by their link. */
export function SecretButton({ onEnter }: { onEnter(secret: string): Promise<void> }) {
  const [isOpen, setOpen] = useState(false);
  const label = "Organise this league";
  return (
    <>
      <button
        className="button icon"
        aria-label={label}
        title={label}
        onClick={() => setOpen(true)}
      >
        <KeyRound />
      </button>
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <Form
            submit="Show the controls"
            onSubmit={(form) => onEnter(String(form.get("secret")).trim())}
            fieldOf={{ wrong_password: "secret" }}
          >
            <TextField
              name="secret"
              type="password"
              label="Organiser's secret"
              hint="The organiser's link will do too."
              autoComplete="off"
              required
              data-autofocus
            />
          </Form>
        </Dialog>
      )}
    </>
  );
}
