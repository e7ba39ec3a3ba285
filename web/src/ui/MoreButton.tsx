interface PagedList {
  hasNextPage: boolean;
  isFetchingNextPage: boolean;
  fetchNextPage(): unknown;
}

export function MoreButton({ list }: { list: PagedList }) {
  if (!list.hasNextPage) return null;
  return (
    <button
      className="button"
      aria-busy={list.isFetchingNextPage}
      onClick={() => list.fetchNextPage()}
    >
      Show more
    </button>
  );
}
