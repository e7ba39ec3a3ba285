import { useState } from "react";
import { Link } from "wouter";
import { ModerateLink } from "../admin/entrances";
import { useMe } from "../auth/signIn";
import { queries, useKinds } from "../link/queries";
import { inLobbyOrder } from "../looks";
import { ProfileActions } from "../people/ProfileActions";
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
  useTitle(data?.user.username ?? "Profile");
  if (data?.user.deleted) {
    return <DeadEnd title={data.user.username}>This user has left, and has no profile.</DeadEnd>;
  }
  return (
    <main className="page medium stack">
      {data ? (
        <>
          <header className="spread row">
            <h1>
              <UserName user={data.user} />
            </h1>
            <div className="row">
              {id === me.id && (
                <Link className="button" href="/account">
                  Your account
                </Link>
              )}
              <ProfileActions user={data.user} />
              <ModerateLink userId={id} />
              <ReportButton users={[data.user]} />
            </div>
          </header>
          {data.ratings.length > 0 ? (
            <Ratings ratings={inLobbyOrder(data.ratings)} />
          ) : (
            <p className="card empty">
              {data.user.guest ? "Guests have no ratings." : "No rated games yet."}
            </p>
          )}
          <h2>Past games</h2>
          <PastGames userId={id} />
        </>
      ) : (
        <Placeholder error={error} />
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
