import { CallError } from "../../client/errors";
import { spelledOut } from "../ui/wording";

/** Why a call failed, as plain data with a sentence to show. */
export interface Refusal {
  reason: string;
  message: string;
  /** The argument at fault. */
  field?: string;
}

const UNREACHABLE: Refusal = {
  reason: "unavailable",
  message: "The server cannot be reached. Try again in a moment.",
};

/** The server words some refusals for programmers. */
function forPlayers(sentence: string): string {
  if (/^(The argument|There is no argument) '/.test(sentence)) {
    return "This page is out of date. Reload it and try again.";
  }
  if (sentence.startsWith("session is not authorized")) return "The server refused that.";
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
  if (thrown instanceof CallError && thrown.name !== "unavailable") {
    return { reason: thrown.name, message: forPlayers(thrown.message), field: thrown.field };
  }
  const isRefusal = typeof thrown === "object" && thrown !== null && "reason" in thrown;
  return isRefusal ? (thrown as Refusal) : UNREACHABLE;
}
