/** What an invitation shows to someone who cannot take its seat yet. The link stays theirs. */
import { Link } from "wouter";
import { SignInCard } from "../auth/SignInCard";
import { Emblem } from "../looks/Emblem";
import type { Room } from "../protocol";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { Terms } from "./Terms";

export function AccountNeeded({ room }: { room: Room }) {
  return (
    <main className="login">
      <header className="stack">
        <h1>This game needs an account</h1>
        <p className="muted">
          <Terms {...room} />
        </p>
        <p>Your games as a guest come with you to a new account, but not to one that you have.</p>
      </header>
      <SignInCard newcomer="register" guests={false} />
    </main>
  );
}

export function HostAwaited({ room }: { room: Room }) {
  useTitle("Waiting for the host");
  return (
    <main className="page narrow">
      <section className="card padded stack centred waiting">
        <Emblem kind={room.kind} />
        <header>
          <h1>
            <UserName user={room.players[0]!} /> is offline
          </h1>
          <p className="muted">
            <Terms {...room} />
          </p>
        </header>
        <p>
          The clock would run without them. Keep this page open to take your seat when they are
          back, or open the link again later.
        </p>
        <Link className="button" href="/">
          Back to the lobby
        </Link>
      </section>
    </main>
  );
}
