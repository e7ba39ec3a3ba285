import { Fragment } from "react";
import { Link } from "wouter";
import type { User } from "../protocol";

export const isComputer = (user: User) => user.id.startsWith("computer");

/** A guest's name is always marked, since it need not be unique. */
export function nameOf(user: User): string {
  return user.guest && !isComputer(user) ? `${user.username} (guest)` : user.username;
}

export function UserName({ user, linked }: { user: User; linked?: boolean }) {
  const name = <bdi>{user.username}</bdi>;
  const hasProfile = !user.guest && !user.deleted && !isComputer(user);
  return (
    <span className="user">
      {linked && hasProfile ? <Link href={`/user/${user.id}`}>{name}</Link> : name}
      {user.guest && !isComputer(user) && <small> guest</small>}
    </span>
  );
}

/** "Blue vs Amber", or only "vs Amber" where Blue is `besides`. */
export function Opponents({ players, besides }: { players: User[]; besides?: string }) {
  return players
    .filter((user) => user.id !== besides)
    .map((user, index, named) => (
      <Fragment key={index}>
        <span className="muted">
          {index > 0
            ? players.length === 2
              ? " vs "
              : ", "
            : named.length < players.length && "vs "}
        </span>
        <UserName user={user} />
      </Fragment>
    ));
}
