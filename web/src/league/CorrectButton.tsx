import { Pencil } from "lucide-react";
import { useState } from "react";
import type { LeagueGame } from "../protocol";
import { Dialog } from "../ui/Dialog";
import { Select, TextField } from "../ui/fields";
import { Form } from "../ui/Form";
import { IconOpener } from "../ui/IconOpener";
import { nameOf } from "../ui/UserName";
import { listed } from "../ui/wording";

/** `ranks` is each seat's place. */
export type Correct = (game: LeagueGame, ranks: number[]) => Promise<void>;

interface Props {
  game: LeagueGame;
  correct: Correct;
}

export function CorrectButton({ game, correct }: Props) {
  const label = `Correct the result of ${listed(game.players.map(({ username }) => username))}`;
  return (
    <IconOpener label={label} icon={<Pencil />}>
      {(close) => <Correction {...{ game, correct }} onClose={close} />}
    </IconOpener>
  );
}

function Correction({ game, correct, onClose }: Props & { onClose(): void }) {
  const { players, result } = game;
  const [winner, setWinner] = useState(result?.winner ?? null);
  const isDuel = players.length === 2;

  async function submit(form: FormData) {
    const placeOf = (seat: number) =>
      isDuel ? 1 + Number(winner === 1 - seat) : Number(form.get(`place${seat}`));
    await correct(game, [...players.keys()].map(placeOf));
    onClose();
  }
  return (
    <Dialog title="Correct the result" onClose={onClose}>
      <Form submit="Save the result" onSubmit={submit}>
        <p className="muted">The table changes. The game's own record and the ratings do not.</p>
        {isDuel ? (
          <Select
            label="Result"
            value={winner}
            onChange={setWinner}
            choices={[
              ...players.map((user, seat): [number, string] => [seat, `${nameOf(user)} won`]),
              [null, "Draw"],
            ]}
          />
        ) : (
          <div className="pairs">
            {players.map((user, seat) => (
              <TextField
                key={seat}
                name={`place${seat}`}
                type="number"
                label={`Place of ${nameOf(user)}`}
                min={1}
                max={players.length}
                defaultValue={result?.ranks[seat]}
                required
              />
            ))}
          </div>
        )}
      </Form>
    </Dialog>
  );
}
