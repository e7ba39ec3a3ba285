import { Log } from "./Log";
import { UserCard } from "./UserCard";

export function UserPage({ id }: { id: string }) {
  return (
    <>
      <UserCard id={id} />
      <h2>What admins have done</h2>
      <Log userId={id} />
    </>
  );
}
