import { useEffect, useState } from "react";
import { Link, useSearchParams } from "wouter";
import { Select, TextField } from "../ui/fields";
import { UserName } from "../ui/UserName";
import { capitalised, dateText } from "../ui/wording";
import { Marks, Rows } from "./parts";
import { admin } from "./queries";

const GROUPS = [null, "accounts", "guests", "admins", "banned", "muted"] as const;
const TYPING_MS = 300;
const LONGEST_SEARCH = 64;

/** The search is in the address, so that going back from a user returns to it. */
export function UsersPage() {
  const [search, setSearch] = useSearchParams();
  const name = search.get("name") ?? "";
  const only = GROUPS.find((group) => group === search.get("only")) ?? null;
  const [typed, setTyped] = useState(name);
  const [group, setGroup] = useState(only);
  useEffect(() => {
    if (typed === name && group === only) return;
    const asked = { ...(typed && { name: typed }), ...(group && { only: group }) };
    const pause = setTimeout(() => setSearch(asked, { replace: true }), TYPING_MS);
    return () => clearTimeout(pause);
  }, [typed, name, group, only, setSearch]);
  const list = admin.useFoundUsersInfiniteQuery({ name, only });
  return (
    <>
      <search className="pairs">
        <TextField
          label="Start of a name, or an id"
          type="search"
          autoComplete="off"
          maxLength={LONGEST_SEARCH}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
        <Select
          label="Show"
          value={group}
          choices={GROUPS.map((each) => [each, capitalised(each ?? "everyone")])}
          onChange={setGroup}
        />
      </search>
      <Rows label="Users" empty="No user was found." list={list} itemsOf={(page) => page.users}>
        {(user) => (
          <Link href={`/admin/users/${user.id}`}>
            <span className="text">
              <b>
                <UserName user={user} />
              </b>
              <small>
                Since {dateText(user.createdAt)} · {user.id.slice(0, 8)}
              </small>
            </span>
            <Marks user={user} />
          </Link>
        )}
      </Rows>
    </>
  );
}
