import type { User } from "../protocol";

const plain = (text: string) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

/** Whether the name holds what was typed, whatever its letter case and accents. */
export function isSought(user: User, typed: string): boolean {
  return plain(user.username).includes(plain(typed.trim()));
}

export function NameSearch({ typed, onType }: { typed: string; onType(text: string): void }) {
  return (
    <div className="field name-search">
      <input
        type="search"
        aria-label="Find a name"
        placeholder="Find a name"
        value={typed}
        onChange={(event) => onType(event.target.value)}
      />
    </div>
  );
}
