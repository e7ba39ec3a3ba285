import { KeyRound } from "lucide-react";
import { Dialog } from "../ui/Dialog";
import { TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { IconOpener } from "../ui/IconOpener";

/** The way in for an organiser who has the secret, but did not come by their link. */
export function SecretButton({ onEnter }: { onEnter(secret: string): Promise<void> }) {
  const label = "Organise this league";
  return (
    <IconOpener label={label} icon={<KeyRound />}>
      {(close) => (
        <Dialog title={label} onClose={close}>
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
    </IconOpener>
  );
}
