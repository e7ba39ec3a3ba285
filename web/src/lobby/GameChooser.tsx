import { useId, useState } from "react";
import { Emblem } from "../looks/Emblem";
import type { Kind } from "../protocol";
import { Select } from "../ui/fields";

/** More games than this are too many to show at once. */
export const FEW_GAMES = 12;

interface Props {
  games: Kind[];
  value: Kind;
  onChange(game: Kind): void;
}

/** The games as small pictures. A long list scrolls in its place, and can be searched. */
export function GameChooser({ games, value, onChange }: Props) {
  const name = useId();
  const [search, setSearch] = useState("");
  const found = matching(games, search);

  function find(text: string) {
    setSearch(text);
    const now = matching(games, text);
    if (now[0] && !now.includes(value)) onChange(now[0]);
  }

  return (
    <div className="chooser">
      {games.length > FEW_GAMES && (
        <div className="field">
          <input
            type="search"
            aria-label="Find a game"
            placeholder={`Find one of ${games.length} games`}
            value={search}
            onChange={(event) => find(event.target.value)}
          />
        </div>
      )}
      <div role="radiogroup" aria-label="Game to start" data-long={games.length > FEW_GAMES}>
        {found.map((game) => (
          <label key={game.kind}>
            <input
              type="radio"
              name={name}
              checked={game.kind === value.kind}
              onChange={() => onChange(game)}
            />
            <Emblem kind={game.kind} />
            <span>{game.title}</span>
          </label>
        ))}
      </div>
      <p className="note" role="status">
        {found.length === 0 && "No game here has that in its name."}
      </p>
    </div>
  );
}

/** The same choice as one field of a form. */
export function GameSelect({ games, value, onChange }: Props) {
  const choices = games.map(({ kind, title }): [string, string] => [kind, title]);
  const choose = (kind: string) => onChange(games.find((game) => game.kind === kind)!);
  return <Select label="Game" value={value.kind} choices={choices} onChange={choose} />;
}

function matching(games: Kind[], search: string): Kind[] {
  const bare = (text: string) => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");
  return games.filter(({ title, kind }) => bare(`${title} ${kind}`).includes(bare(search)));
}
