import { UserName } from "../ui/UserName";
import { people } from "./queries";

/** For a user of whom only the id is at hand, as in a challenge. */
export function NameById({ id }: { id: string }) {
  const { data: user } = people.usePersonQuery(id);
  return user ? <UserName user={user} /> : "an answer";
}
