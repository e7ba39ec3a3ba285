import type { Arguments, Procedure, Reply } from "../../client/calls";
import { link } from "../link/link";
import { paged, queries } from "../link/queries";
import type { Cursor } from "../protocol";
import { useAppDispatch } from "../store";

type Asking<P extends Procedure> = Omit<Arguments<P>, "after">;

const providesTags = ["Admin" as const];
const pages = { infiniteQueryOptions: paged, providesTags };

export const admin = queries.enhanceEndpoints({ addTagTypes: providesTags }).injectEndpoints({
  endpoints: (build) => ({
    health: build.query<Reply<"admin.health">, void>({ query: () => ["admin.health"] }),
    foundUsers: build.infiniteQuery<Reply<"admin.users">, Asking<"admin.users">, Cursor>({
      ...pages,
      query: ({ queryArg, pageParam: after }) => ["admin.users", { ...queryArg, after }],
    }),
    reports: build.infiniteQuery<Reply<"admin.reports">, boolean, Cursor>({
      ...pages,
      query: ({ queryArg: closed, pageParam: after }) => ["admin.reports", { closed, after }],
    }),
    report: build.query<Reply<"admin.report">, string>({
      query: (id) => ["admin.report", { id }],
      providesTags,
    }),
    runningGames: build.infiniteQuery<Reply<"admin.games">, void, Cursor>({
      ...pages,
      query: ({ pageParam: after }) => ["admin.games", { after }],
    }),
    invitations: build.query<Reply<"admin.invitations">, void>({
      query: () => ["admin.invitations"],
      providesTags,
    }),
    adminLog: build.infiniteQuery<Reply<"admin.log">, string | null, Cursor>({
      ...pages,
      query: ({ queryArg: user, pageParam: after }) => ["admin.log", { user, after }],
    }),
  }),
});

/** Calls the server, and then reads the page anew. A refusal too may mean that it is out of date. */
export function useChange(): typeof link.call {
  const dispatch = useAppDispatch();
  return (procedure, ...rest) =>
    link.call(procedure, ...rest).finally(() => dispatch(admin.util.invalidateTags(providesTags)));
}
