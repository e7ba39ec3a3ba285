import { useState } from "react";
import { useLocation } from "wouter";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { CLOCKS, LEAGUE_CLOCK } from "../lobby/clocks";
import { useOptions } from "../lobby/useOptions";
import type { Kind, LeagueFormat } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Check, Segments, Select, TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { duration } from "../ui/wording";
import { FORMATS, hasRounds } from "./formats";
import { organiserPath } from "./secret";

const DAY = 86400;
const WAITS = [120, 600, 3600, DAY, 3 * DAY, 7 * DAY];
const UNITS = { minutes: 1, hours: 60, days: 24 * 60 };
const MOST_MINUTES = 30 * UNITS.days;

const ROUNDS = {
  round_robin: { label: "Games per pair", hint: "Seats alternate.", defaultValue: 2 },
  swiss: { label: "Rounds", hint: "5 suit 32 entrants, and 7 suit 128.", defaultValue: 5 },
  knockout: { label: "Games per match", hint: "A level match plays on.", defaultValue: 2 },
};

export function NewLeagueDialog({ games, onClose }: { games: Kind[]; onClose(): void }) {
  const [, navigate] = useLocation();
  const [format, setFormat] = useState<LeagueFormat>("round_robin");
  const isArena = format === "arena";
  const playable = games.filter(({ seats }) => isArena || seats === 2);
  const [chosen, setGame] = useState(games[0]!);
  const game = playable.includes(chosen) ? chosen : (playable[0] ?? chosen);
  const [clock, setClock] = useState(LEAGUE_CLOCK);
  const [unit, setUnit] = useState(UNITS.minutes);
  const [autoRounds, setAutoRounds] = useState(true);
  const [awaySeconds, setAwaySeconds] = useState<number | null>(null);
  const usual = queries.useLeagueDefaultsQuery({ clock, format }).currentData;
  const { options, optionsForm } = useOptions(game);

  async function create(form: FormData) {
    const league = await link.call("league.create", {
      kind: game.kind,
      name: String(form.get("name")).trim(),
      format,
      ...(isArena
        ? { minutes: Number(form.get("minutes")) * unit }
        : { rounds: Number(form.get("rounds")), awaySeconds }),
      ...(hasRounds(format) && { autoRounds }),
      startsAt: startOf(String(form.get("startsAt"))),
      rated: form.has("rated"),
      openings: Number(form.get("openings")),
      options,
      clock,
    });
    navigate(organiserPath(league.id, league.secret));
  }

  return (
    <Dialog title="New league" onClose={onClose}>
      <Form submit="Create league" onSubmit={create} topic={format}>
        <TextField
          name="name"
          label="Name"
          maxLength={60}
          autoComplete="off"
          required
          data-autofocus
        />
        <FormatChoice format={format} onChange={setFormat} />
        <div className="pairs">
          <Select
            label="Game"
            hint={playable.length < games.length ? "Games for more than two need an arena." : ""}
            value={game}
            onChange={setGame}
            choices={playable.map((each) => [each, each.title])}
          />
          <Select
            label="Clock"
            value={clock}
            onChange={setClock}
            choices={CLOCKS.filter(([each]) => each !== null)}
          />
          {isArena ? (
            <>
              <TextField
                name="minutes"
                type="number"
                label="Lasts"
                hint="Up to 30 days."
                min={1}
                max={MOST_MINUTES / unit}
                defaultValue={60}
                required
              />
              <Select
                label="Unit"
                value={unit}
                onChange={setUnit}
                choices={Object.entries(UNITS).map(([text, minutes]) => [minutes, text])}
              />
            </>
          ) : (
            <TextField
              key={format}
              name="rounds"
              type="number"
              min={1}
              max={usual?.maxRounds}
              required
              {...ROUNDS[format]}
            />
          )}
          <TextField
            name="openings"
            type="number"
            label="Random opening moves"
            hint="So that bots do not repeat one game."
            min={0}
            max={40}
            defaultValue={0}
            required
          />
        </div>
        {hasRounds(format) && (
          <Segments
            label="Each next round starts"
            value={autoRounds}
            onChange={setAutoRounds}
            choices={[
              [true, "By itself"],
              [false, "When I say so"],
            ]}
          />
        )}
        <TextField
          name="startsAt"
          type="datetime-local"
          label="Start time (optional)"
          hint="In your own time zone. Without one, you start it."
        />
        {!isArena && (
          <Select
            label="Wait for an entrant"
            hint="Whoever is not ready by then forfeits."
            value={awaySeconds}
            onChange={setAwaySeconds}
            choices={[
              [
                null,
                usual ? `${duration(usual.awaySeconds)}, to suit the clock` : "To suit the clock",
              ],
              ...WAITS.map((wait): [number, string] => [wait, duration(wait)]),
            ]}
          />
        )}
        <Check name="rated" label="Rated (only accounts can join)" />
        {optionsForm}
      </Form>
    </Dialog>
  );
}

/** What was typed into the field, which has no zone, as the server takes it. */
function startOf(typed: string): string | undefined {
  if (!typed) return undefined;
  const start = new Date(typed);
  if (start.getTime() > Date.now()) return start.toISOString();
  throw { reason: "invalid", field: "startsAt", message: "Choose a time that is still to come." };
}

function FormatChoice(props: { format: LeagueFormat; onChange(format: LeagueFormat): void }) {
  const formats = Object.keys(FORMATS) as LeagueFormat[];
  return (
    <fieldset className="field formats">
      <legend>Format</legend>
      {formats.map((each) => (
        <label key={each} className="check">
          <input
            type="radio"
            name="format"
            aria-label={FORMATS[each].title}
            aria-describedby={`purpose-${each}`}
            checked={each === props.format}
            onChange={() => props.onChange(each)}
          />
          <span>
            <b>{FORMATS[each].title}</b>{" "}
            <small id={`purpose-${each}`}>{FORMATS[each].purpose}</small>
          </span>
        </label>
      ))}
    </fieldset>
  );
}
