const OURS = "net.hexzones.error.";

/** The router's own errors, under the protocol's names. */
const ROUTERS: Record<string, string> = {
  "wamp.error.canceled": "unavailable",
  "wamp.error.no_such_procedure": "unavailable",
  "wamp.error.timeout": "unavailable",
  "wamp.error.not_authorized": "forbidden",
};

/** A call that did not succeed. */
export class CallError extends Error {
  /** The protocol's name, such as `illegal_move`. After `unavailable` the outcome is unknown. */
  override name: string;
  /** The argument at fault, where one is. */
  readonly field: string | undefined;

  constructor(name: string, message: string, field?: string) {
    super(message);
    this.name = name;
    this.field = field;
  }
}

/** @internal */
export function isNamed(thrown: unknown, ...names: string[]): thrown is CallError {
  return thrown instanceof CallError && names.includes(thrown.name);
}

/** @internal */
export function unreachable(site: string): CallError {
  return new CallError("unavailable", `${site} does not answer.`);
}

/** @internal */
export interface WampError {
  error: string;
  args?: unknown[];
  kwargs?: { field?: string };
}

/** @internal */
export function fromWamp({ error, args, kwargs }: WampError): CallError {
  const name = error.startsWith(OURS) ? error.slice(OURS.length) : (ROUTERS[error] ?? "invalid");
  return new CallError(name, String(args?.[0] ?? error), kwargs?.field);
}
