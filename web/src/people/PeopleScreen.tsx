import { useEffect, useState } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { TextField } from "../ui/fields";
import { Placeholder } from "../ui/Placeholder";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { ChallengeButton, useChallengeDialog } from "./ChallengeButton";
import { people } from "./queries";

const TYPING_MS = 250;
const REFRESH_MS = 15_000;
const LONGEST_NAME = 64;

export function PeopleScreen() {
  const me = useMe();
  const [typed, setTyped] = useState("");
  const [name, setName] = useState("");
  const { data, error } = people.usePeopleQuery(name, { pollingInterval: REFRESH_MS });
  const challenge = useChallengeDialog();
  useTitle("People");
  useEffect(() => {
    const timer = setTimeout(() => setName(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  const found = data?.users.filter(({ id }) => name || id !== me.id) ?? [];
  return (
    <main className="page narrow stack">
      <h1>People</h1>
      <TextField
        label="Find by name"
        name="name"
        type="search"
        autoComplete="off"
        maxLength={LONGEST_NAME}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <section className="stack" aria-labelledby="found">
        <h2 id="found">{name ? "Found" : "Online now"}</h2>
        {!data || error ? (
          <Placeholder error={error} />
        ) : found.length === 0 ? (
          <p className="card empty" role="status">
            {name
              ? "Nobody has that in their name. Guests are found only while they are online."
              : "Nobody else is online. Find a friend by name: a challenge waits for them."}
          </p>
        ) : (
          <ul className="card people">
            {found.map((user) => (
              <li key={user.id} className="spread">
                <Link href={`/user/${user.id}`}>
                  <UserName user={user} />
                  <small data-online={user.online}>{user.online ? "Online" : "Offline"}</small>
                </Link>
                <ChallengeButton user={user} onPress={challenge.open} />
              </li>
            ))}
          </ul>
        )}
        {data?.more && <p className="note">There are more. Type more of a name to find them.</p>}
      </section>
      {challenge.dialog}
    </main>
  );
}
