import { useMe } from "../auth/signIn";
import { queries } from "../link/queries";

/** Decides only what is offered. The server checks each call. */
export function useIsAdmin(): boolean {
  const options = { skip: useMe().guest, refetchOnMountOrArgChange: true };
  return queries.useMeQuery(undefined, options).data?.admin ?? false;
}
