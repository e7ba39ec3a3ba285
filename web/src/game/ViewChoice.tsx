import { useId } from "react";
import type { View } from "./log";

interface Props {
  names: string[];
  view: View;
  onChoose(view: View): void;
}

/** Whose knowledge the replay of a game with secrets shows. */
export function ViewChoice({ names, view, onChoose }: Props) {
  const id = useId();
  const views: [View, string][] = [
    ["all", "Everything"],
    ...names.map((name, seat): [View, string] => [seat, `What ${name} saw`]),
    ["watcher", "What watchers saw"],
  ];
  return (
    <div className="field view-choice">
      <label htmlFor={id}>Show</label>
      <select
        id={id}
        value={view}
        onChange={({ target }) => onChoose(views[target.selectedIndex]![0])}
      >
        {views.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}
