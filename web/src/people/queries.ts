import type { Reply } from "../../client/calls";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { useAppDispatch } from "../store";

export const people = queries.injectEndpoints({
  endpoints: (build) => ({
    /** Without a name, those who are online. */
    people: build.query<Reply<"auth.search">, string>({
      query: (name) => (name ? ["auth.search", { name }] : ["auth.online"]),
    }),
    person: build.query<Reply<"auth.user">, string>({ query: (id) => ["auth.user", { id }] }),
    /** By the caller's id, which the next user of this tab does not share. */
    blocked: build.query<Reply<"auth.blocked">, string>({ query: () => ["auth.blocked"] }),
  }),
});

/** Whom this user has blocked, and the way to change that. */
export function useBlocks({ skip = false } = {}) {
  const dispatch = useAppDispatch();
  const me = useMe();
  const { data, error, isLoading } = people.useBlockedQuery(me.id, { skip });
  return {
    users: data?.users,
    error,
    isLoading,
    has: (id: string) => data?.users.some((user) => user.id === id) ?? false,
    async change(procedure: "auth.block" | "auth.unblock", user: string) {
      const value = await link.call(procedure, { user });
      dispatch(people.util.upsertQueryEntries([{ endpointName: "blocked", arg: me.id, value }]));
    },
  };
}
