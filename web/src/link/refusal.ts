import { spelledOut } from "../ui/wording";

const OURS = "net.hexzones.error.";

const OUTCOME_UNKNOWN = new Set([
  "unavailable",
  "wamp.error.canceled",
  "wamp.error.no_such_procedure",
  "wamp.error.timeout",
]);

/** Why a call failed, as plain data with a sentence to show. */
export interface Refusal {
  reason: string;
  message: string;
  /** The argument at fault. */
  field?: string;
}

export const UNREACHABLE: Refusal = {
  reason: "unavailable",
  message: "The server cannot be reached. Try again in a moment.",
};

/** The server words some refusals for programmers. */
function forPlayers(sentence: string): string {
  if (/^(The argument|There is no argument) '/.test(sentence)) {
    return "This page is out of date. Reload it and try again.";
  }
  if (sentence.startsWith("The game is at ply ")) {
    return "The game had moved on. Look at the board, and try again.";
  }
  const [, argument, subject, rest] =
    /^(?:Bad|Option) '(\w+)'(?: of \S+)?: ((?:it|input|string|list|value) )?(.*)/is.exec(
      sentence,
    ) ?? [];
  if (!argument) return sentence;
  const name = spelledOut(argument);
  return subject ? `The ${name} ${rest}` : `Check the ${name}: ${rest}`;
}

export function asRefusal(thrown: unknown): Refusal {
  if (typeof thrown !== "object" || thrown === null) return UNREACHABLE;
  if ("reason" in thrown) return thrown as Refusal;
  const { error, args, kwargs } = thrown as {
    error?: string;
    args?: unknown[];
    kwargs?: { field?: string };
  };
  if (!error || OUTCOME_UNKNOWN.has(error)) return UNREACHABLE;
  if (!error.startsWith(OURS)) return { reason: error, message: "The server refused that." };
  return {
    reason: error.slice(OURS.length),
    message: forPlayers(String(args?.[0])),
    field: kwargs?.field,
  };
}

export function isWorthRepeating(refusal: Refusal): boolean {
  return OUTCOME_UNKNOWN.has(refusal.reason);
}
