/** Which ways to an account are open to this visitor. */
import { skipToken } from "@reduxjs/toolkit/query";
import { useHash } from "../address";
import { queries } from "../link/queries";
import { asRefusal } from "../link/refusal";
import type { Catalog } from "../protocol";

export interface Admission {
  /** The code of the link that the visitor came by, if that lets them in. */
  invitation?: string;
  canRegister: boolean;
  canRegisterAtProvider: boolean;
  /** Why there is no way at all. */
  obstacle?: string;
}

const OBSTACLES = {
  invitation: "A new account needs an invitation. Ask an admin for a link.",
  closed: "This server takes no new accounts.",
};

/** The code of a one-time link, from the address. */
export function useLinkCode(): string | undefined {
  return /^#link=(.+)/.exec(useHash())?.[1];
}

/** Undefined until the server has answered. */
export function useAdmission(): Admission | undefined {
  const { data: catalog, error } = queries.useCatalogQuery();
  const code = useLinkCode();
  const link = queries.useLinkQuery(code ?? skipToken);
  if (!catalog && error) return { canRegister: false, canRegisterAtProvider: false };
  if (!catalog || (code && !link.currentData && !link.error)) return undefined;

  const purpose = link.currentData?.purpose;
  const admits = (mode: Catalog["registration"]) =>
    mode === "open" || purpose === "first_admin" || (mode === purpose && mode === "invitation");
  const canRegister = admits(catalog.registration);
  const canRegisterAtProvider = !!catalog.provider && admits(catalog.provider.registration);
  if (canRegister || canRegisterAtProvider) {
    return { invitation: purpose && code, canRegister, canRegisterAtProvider };
  }
  const takesInvitations = [catalog.registration, catalog.provider?.registration].includes(
    "invitation",
  );
  const obstacle =
    code && link.error
      ? asRefusal(link.error).message
      : OBSTACLES[takesInvitations ? "invitation" : "closed"];
  return { canRegister, canRegisterAtProvider, obstacle };
}
