import { Play } from "lucide-react";
import { absolute } from "../address";
import { useMe } from "../auth/signIn";
import { useAction } from "../link/useAction";
import type { League, Standing } from "../protocol";
import { Copyable } from "../ui/Copyable";
import { LoopbackNote } from "../ui/LoopbackNote";
import { useNow } from "../ui/useNow";
import { pointsText } from "../ui/wording";
import { Entry, JoinButton } from "./Entry";
import { hasRounds, scoringText } from "./formats";
import { leagueOutlook, ownOutlook, whyNotJoin } from "./outlook";
import { ownRow } from "./ownRow";
import { PersonalCode } from "./PersonalCode";
import type { Ask } from "./useLeague";

interface Props {
  league: League;
  ask: Ask;
  /** Undefined for whoever is no organiser, and null for one who needs none. */
  secret?: string | null;
}

/** What happens next and when, with whatever the viewer can do about it. */
export function NextUp({ league, ask, secret }: Props) {
  const me = useMe();
  const now = useNow(1000);
  const mine = ownRow(league, me.id);
  const { status, format, round } = league;
  const late = format === "swiss" && round > 0 ? `, from round ${round + 1}` : "";
  const own = mine
    ? ownOutlook(league, mine, now)
    : (whyNotJoin(league, me) ?? (status === "running" && `You can still join${late}.`));
  if (status === "finished" && !mine) return null;
  return (
    <section className="card padded next-up" aria-label="What happens next">
      <div className="stack">
        <div>
          <p className="outlook">{leagueOutlook(league, now)}</p>
          <p className="own" role="status">
            {status !== "finished" && own}
          </p>
          {mine && status !== "waiting" && <p className="own">{placeText(league, mine)}</p>}
          {round === 0 && league.notes.map(({ text }) => <p key={text}>{text}</p>)}
          {status === "waiting" && <p className="note">{scoringText(league)}</p>}
        </div>
        <div className="row">
          {secret !== undefined && <GoOnButton {...{ league, ask, secret }} />}
          {mine ? (
            <Entry {...{ league, mine, now, ask }} />
          ) : (
            <JoinButton {...{ league, ask }} isMain={secret === undefined} />
          )}
          <PersonalCode {...{ league, mine, ask }} />
        </div>
      </div>
      {league.joinable && (
        <div className="invite">
          <p className="note">{league.closed ? "Those with a code join at" : "Invite others"}</p>
          <Copyable label="Link to this league" text={absolute(`/league/${league.number}`)} />
          <LoopbackNote />
        </div>
      )}
    </section>
  );
}

function placeText({ format, status, standings }: League, { rank, points }: Standing): string {
  if (format === "knockout" && status !== "finished") return "";
  const place = `Your place: ${rank} of ${standings.length}`;
  if (format === "knockout") return `${place}.`;
  return `${place}, with ${pointsText(points)} ${points > 0 && points <= 1 ? "point" : "points"}.`;
}

/** The organiser's word, when the league waits for it. */
function GoOnButton({ league, ask, secret }: Props) {
  const { run, busy } = useAction();
  const button = (text: string, action?: () => Promise<void>) => (
    <button
      className="button primary go-on"
      disabled={!action}
      aria-busy={busy}
      onClick={() => action && run(action)}
    >
      <Play /> {text}
    </button>
  );
  const { status, entrants, format } = league;
  if (league.paused)
    return button("Resume the league", () => ask("pause", { paused: false, secret }));
  if (status === "waiting") {
    if (entrants < 2 && format !== "arena") return button("Start needs two entrants");
    return button(league.startsAt ? "Start now" : "Start the league", () =>
      ask("start", { secret }),
    );
  }
  const round = league.round + 1;
  const isDue = hasRounds(league.format) && league.waitingFor === "organiser";
  return isDue && button(`Start round ${round}`, () => ask("next", { round, secret }));
}
