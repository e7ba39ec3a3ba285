import { Section } from "../account/Section";
import { Placeholder } from "../ui/Placeholder";
import { UserName } from "../ui/UserName";
import { BlockButton } from "./BlockButton";
import { useBlocks } from "./queries";

export function BlockedSection() {
  const { users, error } = useBlocks();
  return (
    <Section title="Blocked users">
      {!users ? (
        <Placeholder error={error} />
      ) : users.length === 0 ? (
        <p className="muted">
          You have blocked nobody. You can block someone from their profile, or under a game's chat.
        </p>
      ) : (
        <ul className="stack">
          {users.map((user) => (
            <li key={user.id} className="spread">
              <UserName user={user} linked />
              <BlockButton user={user} />
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
