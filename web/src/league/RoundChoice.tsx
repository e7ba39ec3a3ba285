import type { League } from "../protocol";
import { Select } from "../ui/fields";
import { roundTitle } from "./formats";

interface Props {
  label: string;
  league: League;
  last: number;
  round: number;
  onChoose(round: number): void;
}

export function RoundChoice({ label, league, last, round, onChoose }: Props) {
  const rounds = Array.from({ length: last }, (_, index) => index + 1);
  return (
    <div className="inline-field">
      <Select
        label={label}
        value={round}
        onChange={onChoose}
        choices={rounds.map((each) => [each, roundTitle(league, each)])}
      />
    </div>
  );
}
