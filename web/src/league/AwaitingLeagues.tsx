import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { queries } from "../link/queries";
import { Emblem } from "../looks/Emblem";
import { Countdown } from "./Countdown";
import { ownRow } from "./ownRow";

/** The leagues that wait for the user to be ready, whose last game may have ended unseen. */
export function AwaitingLeagues() {
  const me = useMe();
  const { data } = queries.useOwnLeaguesQuery(me.id, { pollingInterval: 30_000 });
  const awaiting = (data?.leagues ?? []).flatMap((league) => {
    const mine = ownRow(league, me.id);
    return mine?.forfeitAt && !mine.ready ? { league, until: mine.forfeitAt } : [];
  });
  if (awaiting.length === 0) return null;
  return (
    <section aria-labelledby="awaiting">
      <h2 id="awaiting">Leagues that wait for you</h2>
      <ul className="card rows">
        {awaiting.map(({ league, until }) => (
          <li key={league.id}>
            <Link href={`/league/${league.id}`}>
              <Emblem kind={league.kind} />
              <span className="text">
                <b>
                  <bdi>{league.name}</bdi>
                </b>
                <small>
                  <Countdown until={until} /> left to say you are ready
                </small>
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
