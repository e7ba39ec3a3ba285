import { useState } from "react";
import { Link } from "wouter";
import { useMe } from "../auth/signIn";
import { link } from "../link/link";
import { asRefusal } from "../link/refusal";
import type { Kind, TimeControl, User } from "../protocol";
import { useAppDispatch } from "../store";
import { Dialog } from "../ui/Dialog";
import { Check, Segments, Select, TextField } from "../ui/fields";
import { Form, repeatedPassword } from "../ui/Form";
import { nameOf } from "../ui/UserName";
import { CLOCKS } from "./clocks";
import { GameSelect } from "./GameChooser";
import { goToGame } from "./notices";
import { roomsHeard } from "./rooms";
import { useOptions } from "./useOptions";

const OPPONENTS = {
  anyone: { title: "New game", submit: "Create game" },
  friend: { title: "Invite a friend", submit: "Get the link" },
  computer: { title: "Play the computer", submit: "Start" },
};

export interface Plan {
  opponent: keyof typeof OPPONENTS;
  game: Kind;
  /** The friend, if they are challenged by name. */
  rival?: User;
}

export function NewGameDialog(props: { plan: Plan; games: Kind[]; onClose(): void }) {
  const { opponent, rival } = props.plan;
  const { title, submit } = rival
    ? { title: `Challenge ${nameOf(rival)}`, submit: "Send the challenge" }
    : OPPONENTS[opponent];
  const dispatch = useAppDispatch();
  const me = useMe();
  const [game, setGame] = useState(props.plan.game);
  const [clock, setClock] = useState<TimeControl>(null);
  const [seat, setSeat] = useState<number | "random">("random");
  const [level, setLevel] = useState<"easy" | "medium" | "hard">("medium");
  const [hasPassword, setHasPassword] = useState(false);
  const { options, optionsForm } = useOptions(game);

  async function create(form: FormData) {
    const terms = { kind: game.kind, rated: form.has("rated"), options, clock, seat };
    const open = (takebacks: boolean) =>
      rival
        ? link.call("lobby.challenge", { ...terms, takebacks, user: rival.id })
        : link.call("lobby.create", {
            ...terms,
            takebacks,
            name: String(form.get("name") ?? "").trim() || undefined,
            password: repeatedPassword(form) || undefined,
            private: opponent === "friend",
            computer: opponent === "computer" ? level : undefined,
          });
    // Only the server knows whether a game with these options can have take-backs.
    const room = await open(opponent !== "anyone" && !terms.rated).catch((thrown) =>
      asRefusal(thrown).field === "takebacks" ? open(false) : Promise.reject(thrown),
    );
    dispatch(roomsHeard([room]));
    goToGame(room.id);
  }

  return (
    <Dialog title={title} onClose={props.onClose}>
      <Form submit={submit} onSubmit={create}>
        <div className="pairs">
          <GameSelect games={props.games} value={game} onChange={setGame} />
          <Select label="Clock" value={clock} onChange={setClock} choices={CLOCKS} />
        </div>
        {opponent === "computer" && (
          <Segments<typeof level>
            label="Level"
            value={level}
            onChange={setLevel}
            choices={[
              ["easy", "Easy"],
              ["medium", "Medium"],
              ["hard", "Hard"],
            ]}
          />
        )}
        <Segments<number | "random">
          label="You move"
          value={seat}
          onChange={setSeat}
          choices={[
            ["random", "By lot"],
            [0, "First"],
            [1, "Second"],
          ]}
        />
        {opponent === "anyone" && (
          <>
            <TextField name="name" label="Name (optional)" maxLength={60} autoComplete="off" />
            <div className="pairs">
              <TextField
                name="password"
                type="password"
                label="Password (optional)"
                autoComplete="new-password"
                onChange={(event) => setHasPassword(event.target.value !== "")}
              />
              <TextField
                name="again"
                type="password"
                label="Password again"
                autoComplete="new-password"
                disabled={!hasPassword}
              />
            </div>
          </>
        )}
        {opponent !== "computer" && !me.guest && !rival?.guest && (
          <Check name="rated" label="Rated (accounts only)" />
        )}
        {optionsForm}
      </Form>
      {opponent === "friend" && !rival && (
        <p className="note">
          Are they on this server already? <Link href="/people">Challenge them by name</Link>.
        </p>
      )}
    </Dialog>
  );
}
