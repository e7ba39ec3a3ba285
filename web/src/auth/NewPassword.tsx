import type { ComponentProps } from "react";
import { useCatalog } from "../link/queries";
import { TextField } from "../ui/fields";

/** The two fields that `repeatedPassword` reads. */
export function NewPassword({ label, name = "password" }: { label: string; name?: string }) {
  const catalog = useCatalog();
  const shared = { type: "password", autoComplete: "new-password", required: true };
  const hint = catalog && `At least ${catalog.minPassword} characters.`;
  return (
    <>
      <TextField name={name} label={label} hint={hint} {...shared} />
      <TextField name="again" label={`${label} again`} {...shared} />
    </>
  );
}

export function CurrentPassword(field: ComponentProps<typeof TextField>) {
  return <TextField type="password" autoComplete="current-password" required {...field} />;
}

/** Tells a password manager whose password a form changes. */
export function Owner({ username }: { username: string }) {
  return <input autoComplete="username" value={username} readOnly hidden />;
}
