import { useState } from "react";
import { Link } from "wouter";
import { ModerateLink } from "../admin/entrances";
import { useMe } from "../auth/signIn";
import { queries, useKinds } from "../link/queries";
import { inLobbyOrder } from "../looks";
import { ProfileActions } from "../people/ProfileActions";
import { people } from "../people/queries";
import type { KindRating } from "../protocol";
import { ReportButton } from "../report/ReportButton";
import { DeadEnd } from "../shell/DeadEnd";
import { Placeholder } from "../ui/Placeholder";
import { UserName } from "../ui/UserName";
import { useTitle } from "../ui/useTitle";
import { counted } from "../ui/wording";
import { PastGames } from "./PastGames";
import { RatingChart } from "./RatingChart";
import { RatingText } from "./RatingText";

export function ProfileScreen({ id }: { id: string }) {
  const { data, error } = queries.useRatingsQuery(id);
  const me = useMe();
  // Only the ratings need the league service. The buttons here must work without it.
  const { data: other } = people.usePersonQuery(id, { skip: id === me.id });
  const user = id === me.id ? me : (other ?? data?.user);
  useTitle(user?.username ?? "Profile");
  if (user?.deleted) {
    return <DeadEnd title={user.username}>This user has left, and has no profile.</DeadEnd>;
  }
  return (
    <main className="page medium stack">
      {user && (
        <header className="spread row">
          <h1>
            <UserName user={user} />
          </h1>
          <div className="row">
            {id === me.id && (
              <Link className="button" href="/account">
                Your account
              </Link>
            )}
            <ProfileActions user={user} />
            <ModerateLink userId={id} />
            <ReportButton users={[user]} />
          </div>
        </header>
      )}
      {!data ? (
        <Placeholder error={error} />
      ) : data.ratings.length > 0 ? (
        <Ratings ratings={inLobbyOrder(data.ratings)} />
      ) : (
        <p className="card empty">
          {data.user.guest ? "Guests have no ratings." : "No rated games yet."}
        </p>
      )}
      {user && (
        <>
          <h2>Past games</h2>
          <PastGames userId={id} />
        </>
      )}
    </main>
  );
}

function Ratings({ ratings }: { ratings: KindRating[] }) {
  const kinds = useKinds();
  const [kind, setKind] = useState<string>();
  const shown = ratings.find((rating) => rating.kind === kind) ?? ratings[0]!;
  return (
    <section className="card padded stack" aria-label="Ratings">
      <div className="row ratings">
        {ratings.map((rating) => (
          <button
            key={rating.kind}
            aria-pressed={rating === shown}
            onClick={() => setKind(rating.kind)}
          >
            {kinds(rating.kind).title}
            <b>
              <RatingText {...rating} />
            </b>
            <small>{counted(rating.games, "game")}</small>
          </button>
        ))}
      </div>
      <RatingChart history={shown.history} before={shown.before} />
    </section>
  );
}
