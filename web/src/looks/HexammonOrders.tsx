import { Dice1, Dice2, Dice3, Dice4, Dice5, Dice6 } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { ControlsProps, Picture } from "../board/look";
import type { Picker } from "../board/usePicker";
import { useKeys } from "../ui/useKeys";
import { counted } from "../ui/wording";

export type Campaign = {
  move: number;
  dice: number[];
  stepsLeft: number;
  units: number[];
  losses: Record<string, number>;
};

const FACES = [Dice1, Dice2, Dice3, Dice4, Dice5, Dice6];

/** The actions on one cell, with their keys. */
const ORDERS = {
  replenish: { text: "Replenish", key: "r", effect: "Replenish adds a unit" },
  build: { text: "Build a castle", key: "b", effect: "Build a castle here" },
  takeoff: { text: "Take off a unit", key: "t", effect: "Take a unit off this castle" },
};

export function parsed(move: string) {
  const [action = "", ...words] = move.split(" ");
  return { action, cells: words.slice(0, 2), count: Number(words[2] ?? 1) };
}

/** The dice, and what can be done with the selected army. Only a button spends a step. */
export function Orders({ picture, picker, seat }: ControlsProps) {
  const { move, dice, stepsLeft } = picture.info as Campaign;
  const [first] = picker.ready;
  const props = { picture, picker };
  return (
    <>
      {stepsLeft > 0 && (
        <div className="dice" key={move}>
          {dice.map((face, index) => {
            const Face = FACES[face - 1]!;
            return <Face key={index} role="img" aria-label={`Rolled ${face}`} />;
          })}
          <b>{counted(stepsLeft, "step")} left</b>
        </div>
      )}
      {seat === null ? null : picker.picked.length === 0 ? (
        <Order picker={picker} prompt={picker.active ? "Choose an army or a castle." : ""} />
      ) : !first || picker.picked.length === 1 ? (
        <OnTheSpot {...props} seat={seat} />
      ) : parsed(first).action === "move" ? (
        <March key={first} {...props} move={first} />
      ) : (
        <Strike key={first} {...props} move={first} />
      )}
    </>
  );
}

/** Buttons, and the line that says what they will do. Each keeps its place as the other changes. */
function Order(props: { picker: Picker; prompt: string; children?: ReactNode }) {
  const { objection } = props.picker;
  return (
    <>
      <div className="orders">{props.children}</div>
      <p className={objection ? "prompt fault" : "prompt"} aria-live="polite">
        {objection ?? props.prompt}
      </p>
    </>
  );
}

interface Props {
  picture: Picture;
  picker: Picker;
}

function OnTheSpot({ picture, picker, seat }: Props & { seat: number }) {
  const name = picker.picked[0]!;
  const cell = picture.cells[name];
  const action = cell?.owner !== seat ? "takeoff" : cell.castle ? "replenish" : "build";
  const { text, key, effect } = ORDERS[action];
  const move = `${action} ${name}`;
  const isLegal = picker.ready.includes(move);
  const press = () => (isLegal ? picker.play(move) : picker.query(move));
  useKeys({ [key]: press });
  const sentences = [
    isLegal && `${effect}, for 1 step.`,
    picker.targets.size > 0 &&
      `${isLegal ? "Or choose" : "Choose"} a marked cell to move or attack.`,
  ];
  return (
    <Order picker={picker} prompt={sentences.filter(Boolean).join(" ")}>
      <button
        className={isLegal ? "button primary" : "button"}
        aria-keyshortcuts={key}
        aria-disabled={!isLegal}
        onClick={press}
      >
        {text}
      </button>
    </Order>
  );
}

function Strike({ picture, picker, move }: Props & { move: string }) {
  const { action, cells } = parsed(move);
  const lost = counted((picture.info as Campaign).losses[move] ?? 0, "unit");
  const [text, effect] =
    action === "attack"
      ? ["Attack", `Attack for 1 step. Each side loses ${lost}.`]
      : ["Assault", `Take the castle with the whole army on ${cells[0]}, for 1 step.`];
  return (
    <Order picker={picker} prompt={effect}>
      <button className="button primary" autoFocus onClick={() => picker.play(move)}>
        {text}
      </button>
    </Order>
  );
}

/** Asks how many units go. The server offers a march once, with its largest count. */
function March({ picture, picker, move }: Props & { move: string }) {
  const { cells, count: most } = parsed(move);
  const target = cells[1]!;
  const joined = picture.cells[target]?.units as number | undefined;
  const [count, setCount] = useState(most);
  const send = (units: number) => picker.play(`move ${cells.join(" ")} ${units}`);
  const digits = Array.from({ length: Math.min(most, 9) }, (_, index) => index + 1);
  useKeys(Object.fromEntries(digits.map((units) => [units, () => send(units)])));
  const prompt = joined
    ? `Merge into one army of ${joined + count}, for 1 step. Or select that army instead.`
    : `Move ${counted(count, "unit")}, for 1 step.`;
  return (
    <Order picker={picker} prompt={prompt}>
      {most > 1 && (
        <input
          type="range"
          aria-label="Units to move"
          min={1}
          max={most}
          value={count}
          onChange={(event) => setCount(event.target.valueAsNumber)}
          onKeyDown={(event) => event.key === "Enter" && send(count)}
        />
      )}
      <button className="button primary" autoFocus onClick={() => send(count)}>
        {joined ? "Merge" : "Move"} {count} of {most}
      </button>
      {joined && (
        <button className="button" onClick={() => picker.select([target])}>
          Select
        </button>
      )}
    </Order>
  );
}
