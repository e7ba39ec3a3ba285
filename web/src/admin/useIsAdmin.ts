import { useMe } from "../auth/signIn";
import { queries } from "../link/queries";

/** Decides only what is offered. The server checks each call. */
export function useIsAdmin(): boolean {
  return queries.useMeQuery(undefined, { skip: useMe().guest }).data?.admin ?? false;
}
