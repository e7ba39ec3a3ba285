import { createApi, type BaseQueryFn } from "@reduxjs/toolkit/query/react";
import type { Arguments, Procedure, Reply } from "../../client/calls";
import type { Status } from "../../client/status";
import { linkChanged } from "../auth/session";
import type { Catalog, Cursor, Kind } from "../protocol";
import type { Thunk } from "../store";
import { link } from "./link";
import { asRefusal, type Refusal } from "./refusal";

/** A procedure's name, and arguments that suit it. */
type Question = { [P in Procedure]: [P, Arguments<P>?] }[Procedure];

const ask: BaseQueryFn<Question, unknown, Refusal> = async ([name, kwargs], { signal }) => {
  try {
    return { data: await link.call(name, kwargs ?? {}, signal) };
  } catch (thrown) {
    return { error: asRefusal(thrown) };
  }
};

export const paged = {
  initialPageParam: null,
  getNextPageParam: (page: { next: Cursor }) => page.next ?? undefined,
};

/** What is fetched when a screen opens, as opposed to followed live. */
export const queries = createApi({
  baseQuery: ask,
  keepUnusedDataFor: 0,
  tagTypes: ["Games"],
  endpoints: (build) => ({
    catalog: build.query<Reply<"catalog">, void>({
      query: () => ["catalog"],
      providesTags: ["Games"],
    }),
    appearance: build.query<Reply<"games.appearance">, Arguments<"games.appearance">>({
      query: (variant) => ["games.appearance", variant],
      providesTags: ["Games"],
    }),
    me: build.query<Reply<"auth.me">, void>({ query: () => ["auth.me"] }),
    link: build.query<Reply<"auth.link">, string>({ query: (code) => ["auth.link", { code }] }),
    push: build.query<Reply<"push.state">, void>({ query: () => ["push.state"] }),
    ratedKinds: build.query<Reply<"ratings.kinds">, void>({ query: () => ["ratings.kinds"] }),
    top: build.query<Reply<"ratings.top">, string>({
      query: (kind) => ["ratings.top", { kind }],
    }),
    ratings: build.query<Reply<"ratings.of">, string>({
      query: (user) => ["ratings.of", { user }],
    }),
    pastGames: build.infiniteQuery<Reply<"games.of">, string, Cursor>({
      infiniteQueryOptions: paged,
      query: ({ queryArg: user, pageParam: after }) => [
        "games.of",
        after ? { user, after } : { user },
      ],
    }),
    ownLeagues: build.query<Reply<"league.mine">, string>({ query: () => ["league.mine"] }),
    leagueDefaults: build.query<Reply<"league.defaults">, Arguments<"league.defaults">>({
      query: (terms) => ["league.defaults", terms],
    }),
    leagues: build.infiniteQuery<Reply<"league.list">, void, Cursor>({
      infiniteQueryOptions: paged,
      query: ({ pageParam: after }) => ["league.list", after ? { after } : {}],
    }),
  }),
});

/** Notes how the link stands. A server that comes back may have other games, or other looks. */
export const linkHeard =
  (status: Status): Thunk =>
  (dispatch, getState) => {
    const isBack = status === "open" && getState().session.link === "lost";
    dispatch(linkChanged(status));
    if (isBack) dispatch(queries.util.invalidateTags(["Games"]));
  };

export function useCatalog(): Catalog | undefined {
  return queries.useCatalogQuery().data;
}

/** Looks a game up by kind. One that is no longer installed keeps its kind as its title. */
export function useKinds(): (kind: string) => Pick<Kind, "title" | "rules"> {
  const games = useCatalog()?.games;
  return (kind) => games?.find((game) => game.kind === kind) ?? { title: kind, rules: "" };
}
