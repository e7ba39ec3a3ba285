import { Dice1, Dice2, Dice3, Dice4, Dice5, Dice6 } from "lucide-react";
import { useState } from "react";
import type { ControlsProps } from "../board/look";
import type { Picker } from "../board/usePicker";
import { useKeys } from "../ui/useKeys";
import { counted } from "../ui/wording";

export type Campaign = { move: number; dice: number[]; stepsLeft: number; units: number[] };

const FACES = [Dice1, Dice2, Dice3, Dice4, Dice5, Dice6];

/** The actions on one cell, with their keys. */
const ORDERS: Record<string, { text: string; key: string }> = {
  replenish: { text: "Replenish", key: "r" },
  build: { text: "Build a castle", key: "b" },
  takeoff: { text: "Take off a unit", key: "t" },
};

export function parsed(move: string) {
  const [action = "", ...words] = move.split(" ");
  return { action, cells: words.slice(0, 2), count: Number(words[2] ?? 1) };
}

/** The dice, and what can be done with the selected army. */
export function Orders({ picture, picker }: ControlsProps) {
  const { move, dice, stepsLeft } = picture.info as Campaign;
  const [first] = picker.ready;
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
      <div className="orders">
        {first && picker.picked.length === 2 ? (
          <March key={first} largest={first} picker={picker} />
        ) : (
          picker.active && <OnTheSpot picker={picker} />
        )}
      </div>
    </>
  );
}

function OnTheSpot({ picker }: { picker: Picker }) {
  const orders = picker.ready.map((move) => ({ move, ...ORDERS[parsed(move).action]! }));
  useKeys(Object.fromEntries(orders.map(({ key, move }) => [key, () => picker.play(move)])));
  if (picker.picked.length === 0) return <span className="muted">Choose an army or a castle.</span>;
  return (
    <>
      {orders.map(({ move, text, key }) => (
        <button
          key={move}
          className="button primary"
          aria-keyshortcuts={key}
          onClick={() => picker.play(move)}
        >
          {text}
        </button>
      ))}
      {picker.targets.size > 0 && (
        <span className="muted">{orders.length ? "or choose" : "Choose"} a target.</span>
      )}
    </>
  );
}

/** Asks how many units go. The server offers a march once, with its largest count. */
function March({ largest, picker }: { largest: string; picker: Picker }) {
  const { cells, count: most } = parsed(largest);
  const [count, setCount] = useState(most);
  const send = (units: number) => picker.play(`move ${cells.join(" ")} ${units}`);
  const digits = Array.from({ length: Math.min(most, 9) }, (_, index) => index + 1);
  useKeys(Object.fromEntries(digits.map((units) => [units, () => send(units)])));
  return (
    <>
      <input
        type="range"
        aria-label="Units to move"
        min={1}
        max={most}
        value={count}
        onChange={(event) => setCount(event.target.valueAsNumber)}
        onKeyDown={(event) => event.key === "Enter" && send(count)}
      />
      <button className="button primary" autoFocus onClick={() => send(count)}>
        Move {count} of {most}
      </button>
    </>
  );
}
