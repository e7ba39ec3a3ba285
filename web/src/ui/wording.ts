import type { TimeControl } from "../protocol";

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `maxMoves` and `max_moves` both read "max moves". */
export function spelledOut(identifier: string): string {
  return identifier.replace(/([a-z])([A-Z])|_/g, "$1 $2").toLowerCase();
}

export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

export function duration(seconds: number): string {
  if (seconds % 86400 === 0) return counted(seconds / 86400, "day");
  if (seconds % 3600 === 0) return counted(seconds / 3600, "hour");
  return seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

export function timeControlText(clock: TimeControl): string {
  if (!clock) return "No clock";
  if ("perMove" in clock) return `${duration(clock.perMove)} a move`;
  return duration(clock.initial) + (clock.increment ? ` + ${clock.increment} s` : "");
}

/** As a game clock shows it: tenths only in the last ten seconds. */
export function clockText(ms: number): string {
  const left = Math.max(0, ms);
  const seconds = Math.floor(left / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (part: number) => String(part).padStart(2, "0");
  if (hours >= 48) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  if (hours) return `${hours}:${two(minutes)}:${two(seconds % 60)}`;
  return `${minutes}:${two(seconds % 60)}${seconds < 10 ? `.${Math.floor(left / 100) % 10}` : ""}`;
}

/** A wait inside a sentence: "1:59", "23 h 59 min" or "2 days 5 h". */
export function countdownText(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  const hours = Math.floor(minutes / 60);
  if (hours < 1) return clockText(ms).replace(/\.\d$/, "");
  const [whole, rest, unit] =
    hours < 24
      ? [`${hours} h`, minutes % 60, "min"]
      : [counted(Math.floor(hours / 24), "day"), hours % 24, "h"];
  return rest ? `${whole} ${rest} ${unit}` : whole;
}

/** "13 – 7", or "1 : −1" where a dash could be taken for a minus. */
export function scoresText(scores: number[]): string {
  return scores.join(scores.some((score) => score < 0) ? " : " : " – ").replaceAll("-", "−");
}

/** League points, with a draw's half as a fraction. */
export function pointsText(points: number): string {
  const whole = Math.floor(points);
  return whole === points ? String(whole) : `${whole || ""}½`;
}

export function dateText(iso: string): string {
  return new Date(iso)
    .toLocaleDateString(undefined, { dateStyle: "medium" })
    .replaceAll(" ", "\u00a0");
}

/** The time of day, with its date unless that is today's. */
export function momentText(iso: string, now: number): string {
  const moment = new Date(iso);
  const isToday = moment.toDateString() === new Date(now).toDateString();
  return moment.toLocaleString(undefined, {
    dateStyle: isToday ? undefined : "medium",
    timeStyle: "short",
  });
}
