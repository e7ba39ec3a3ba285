import type { Appearance, Info } from "../protocol";

/** The declared facts about one seat, or with null the others. A number for each seat is by seat. */
export function factsOf(appearance: Appearance, info: Info, seat: number | null): string[] {
  const { facts, cards } = appearance;
  const seats = cards?.hands ?? appearance.seats;
  return Object.entries(facts).flatMap(([key, label]) => {
    const value = info[key];
    if (value == null) return [];
    const items = [value].flat();
    const isBySeat = items.length === seats.length && items.every((n) => typeof n === "number");
    if (isBySeat !== (seat !== null)) return [];
    return `${label}: ${seat === null ? items.join(", ") : items[seat]}`;
  });
}
