import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import type { User, UserDetails } from "../protocol";
import { MoreButton } from "../ui/MoreButton";
import { Placeholder } from "../ui/Placeholder";
import { isComputer, UserName } from "../ui/UserName";

interface RowsProps<Page, Item> {
  label: string;
  empty: string;
  list: ComponentProps<typeof MoreButton>["list"] & {
    currentData?: { pages: Page[] };
    error?: unknown;
  };
  itemsOf(page: Page): Item[];
  children(item: Item): ReactNode;
}

/** A list that comes in pages. */
export function Rows<Page, Item extends { id: string }>(props: RowsProps<Page, Item>) {
  const { list } = props;
  const items = list.currentData?.pages.flatMap(props.itemsOf);
  if (!items || list.error) return <Placeholder error={list.error} />;
  if (items.length === 0) return <p className="card empty">{props.empty}</p>;
  return (
    <>
      <ul className="card rows" aria-label={props.label}>
        {items.map((item) => (
          <li key={item.id}>{props.children(item)}</li>
        ))}
      </ul>
      <MoreButton list={list} />
    </>
  );
}

/** A name that leads to the page where its user is moderated. */
export function UserLink({ user }: { user: User }) {
  if (isComputer(user)) return <UserName user={user} />;
  return (
    <Link href={`/admin/users/${user.id}`}>
      <UserName user={user} />
    </Link>
  );
}

export function Marks({ user }: { user: UserDetails }) {
  return (
    <>
      {user.admin && <span className="tag accent">Admin</span>}
      {user.muted && <span className="tag bad">Muted</span>}
      {user.banned && <span className="tag bad">Banned</span>}
    </>
  );
}

export function Moment({ at }: { at: string }) {
  const text = new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  return <time dateTime={at}>{text}</time>;
}
