import { useState } from "react";
import { useLocation } from "wouter";
import { link } from "../link/link";
import { queries } from "../link/queries";
import { CLOCKS, LEAGUE_CLOCK } from "../lobby/clocks";
import { useOptions } from "../lobby/useOptions";
import type { Kind } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Select, TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { duration } from "../ui/wording";
import { organiserPath } from "./secret";

const WAITS = [120, 600, 3600, 86400, 3 * 86400, 7 * 86400];

export function NewLeagueDialog({ games, onClose }: { games: Kind[]; onClose(): void }) {
  const [, navigate] = useLocation();
  const [game, setGame] = useState(games[0]!);
  const [clock, setClock] = useState(LEAGUE_CLOCK);
  const [awaySeconds, setAwaySeconds] = useState<number | null>(null);
  const usual = queries.useLeagueDefaultsQuery(clock).currentData?.awaySeconds;
  const { options, optionsForm } = useOptions(game);

  async function create(form: FormData) {
    const league = await link.call("league.create", {
      kind: game.kind,
      name: String(form.get("name")).trim(),
      rounds: Number(form.get("rounds")),
      openings: Number(form.get("openings")),
      options,
      clock,
      awaySeconds,
    });
    navigate(organiserPath(league.id, league.secret));
  }

  return (
    <Dialog title="New league" onClose={onClose}>
      <Form submit="Create league" onSubmit={create}>
        <TextField
          name="name"
          label="Name"
          maxLength={60}
          autoComplete="off"
          required
          data-autofocus
        />
        <div className="pairs">
          <Select
            label="Game"
            value={game}
            onChange={setGame}
            choices={games.map((each) => [each, each.title])}
          />
          <Select
            label="Clock"
            value={clock}
            onChange={setClock}
            choices={CLOCKS.filter(([each]) => each !== null)}
          />
          <TextField
            name="rounds"
            type="number"
            label="Games per pair"
            hint="Seats alternate."
            min={1}
            max={1000}
            defaultValue={2}
            required
          />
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
        <Select
          label="Wait for an entrant"
          hint="Whoever is not ready for the next game by then forfeits."
          value={awaySeconds}
          onChange={setAwaySeconds}
          choices={[
            [null, usual ? `${duration(usual)}, to suit the clock` : "To suit the clock"],
            ...WAITS.map((wait): [number, string] => [wait, duration(wait)]),
          ]}
        />
        {optionsForm}
      </Form>
    </Dialog>
  );
}
