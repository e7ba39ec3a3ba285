import type { TimeControl } from "../protocol";
import { timeControlText } from "../ui/wording";

const choices = (clocks: TimeControl[]) =>
  clocks.map((clock): [TimeControl, string] => [clock, timeControlText(clock)]);

const SLOW_SECONDS = 3600;

/** Whether a game on this clock cannot wait for a player who is away. */
export function isFast(clock: TimeControl): boolean {
  if (clock === null) return false;
  const most = "perMove" in clock ? clock.perMove : Math.max(clock.initial, clock.increment);
  return most < SLOW_SECONDS;
}

export const QUICK_CLOCK: TimeControl = { initial: 300, increment: 3 };
export const LEAGUE_CLOCK: TimeControl = { perMove: 30 };

/** Few, because a quick match pairs only those who chose the same. */
export const QUICK_CLOCKS = choices([
  { initial: 120, increment: 1 },
  QUICK_CLOCK,
  { initial: 900, increment: 10 },
  null,
]);

export const CLOCKS = choices([
  null,
  { initial: 60, increment: 0 },
  { initial: 120, increment: 1 },
  QUICK_CLOCK,
  { initial: 600, increment: 5 },
  { initial: 900, increment: 10 },
  { initial: 1800, increment: 20 },
  { perMove: 5 },
  { perMove: 10 },
  LEAGUE_CLOCK,
  { perMove: 120 },
  { perMove: 86400 },
]);
