import { createApi, type BaseQueryFn } from "@reduxjs/toolkit/query/react";
import type {
  Catalog,
  Cursor,
  Kind,
  KindRating,
  League,
  ListedLeague,
  PastGame,
  Rating,
  TimeControl,
  User,
} from "../protocol";
import { link } from "./link";
import { asRefusal, type Refusal } from "./refusal";

const ask: BaseQueryFn<[string, object?], unknown, Refusal> = async (
  [name, kwargs],
  { signal },
) => {
  try {
    return { data: await link.call(name, kwargs, signal) };
  } catch (thrown) {
    return { error: asRefusal(thrown) };
  }
};

const paged = {
  initialPageParam: null,
  getNextPageParam: (page: { next: Cursor }) => page.next ?? undefined,
};

/** What is fetched when a screen opens, as opposed to followed live. */
export const queries = createApi({
  baseQuery: ask,
  keepUnusedDataFor: 0,
  endpoints: (build) => ({
    catalog: build.query<Catalog, void>({ query: () => ["catalog"] }),
    me: build.query<User & { admin: boolean }, void>({ query: () => ["auth.me"] }),
    ratedKinds: build.query<{ kinds: string[] }, void>({ query: () => ["ratings.kinds"] }),
    top: build.query<{ ratings: (Rating & { user: User })[] }, string>({
      query: (kind) => ["ratings.top", { kind }],
    }),
    ratings: build.query<{ user: User; ratings: KindRating[] }, string>({
      query: (user) => ["ratings.of", { user }],
    }),
    pastGames: build.infiniteQuery<{ games: PastGame[]; next: Cursor }, string, Cursor>({
      infiniteQueryOptions: paged,
      query: ({ queryArg: user, pageParam: after }) => [
        "games.of",
        after ? { user, after } : { user },
      ],
    }),
    ownLeagues: build.query<{ leagues: League[] }, string>({ query: () => ["league.mine"] }),
    leagueDefaults: build.query<Pick<League, "awaySeconds">, TimeControl>({
      query: (clock) => ["league.defaults", { clock }],
    }),
    leagues: build.infiniteQuery<{ leagues: ListedLeague[]; next: Cursor }, void, Cursor>({
      infiniteQueryOptions: paged,
      query: ({ pageParam: after }) => ["league.list", after ? { after } : {}],
    }),
  }),
});

export function useCatalog(): Catalog | undefined {
  return queries.useCatalogQuery().data;
}

/** Looks a game up by kind. One that is no longer installed keeps its kind as its title. */
export function useKinds(): (kind: string) => Pick<Kind, "title" | "rules"> {
  const games = useCatalog()?.games;
  return (kind) => games?.find((game) => game.kind === kind) ?? { title: kind, rules: "" };
}
