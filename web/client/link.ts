import { v4 as uuid } from "uuid";
import type { Arguments, Call, EventOf, Procedure, Reply, Topic } from "./calls";
import { CallError, isNamed, unreachable } from "./errors";
import { isServerUp, Line, type Identity } from "./line";
import { NEED_AN_ID } from "./protocol";
import type { Status } from "./status";

const BAD_TOKEN = "net.hexzones.error.unauthorized";
/** The router ends a connection at a message of 64 KiB. This leaves room for the envelope. */
const MOST_BYTES = 65_000;
/** It also ends one at a name that is no URI. */
const NAME = /^[^\s.#]+(\.[^\s.#]+)*$/;
/** After 50 and 100 ms: of several routers, another is there at once. */
const QUICK_REDIALS = 2;

export interface Listener<T> {
  onEvent(event: T): void;
  /** The moment to fetch what was missed: at first, and after every reconnect. */
  onSubscribed(refusal?: CallError): void;
}

interface Followed {
  listeners: Set<Listener<never>>;
  held: { line: Line; release(): Promise<unknown> } | null;
  /** Subscribing and unsubscribing take turns: autobahn drops the session if they cross. */
  queue: Promise<void>;
}

function backoffMs(attempt: number): number {
  return Math.min(200 * 2 ** attempt, 2500) * (0.75 + Math.random() / 2);
}

/** One listener's fault must not cost the others their events. */
export function safely(listen: () => void): void {
  try {
    listen();
  } catch (thrown) {
    console.error(thrown);
  }
}

function checkName(name: string): void {
  if (!NAME.test(name)) throw new CallError("invalid", `'${name}' is no procedure or topic.`);
}

/** A copy of a call's arguments that is safe to send, and to send again. */
function repeatable(procedure: string, args: object): object {
  checkName(procedure);
  if (typeof args !== "object" || Array.isArray(args)) {
    throw new CallError("invalid", `Pass the arguments of ${procedure} by name, in one object.`);
  }
  const text = JSON.stringify(args);
  if (new TextEncoder().encode(procedure + text).length > MOST_BYTES) {
    throw new CallError("invalid", "The call is too large: a message holds at most 64 KiB.");
  }
  const copy = JSON.parse(text);
  if (NEED_AN_ID.includes(procedure.replace(/\..+\./, ".*."))) copy.id ??= uuid();
  return copy;
}

/** The way to a server. It redials for ever, subscribes again and repeats unanswered calls. */
export class Link {
  onStatus: (status: Status) => void = () => {};

  readonly site: string;
  readonly patienceMs: number;
  private readonly topics = new Map<string, Followed>();
  private readonly sleepers = new Set<() => void>();
  private line: Line | null = null;
  private open: Line | null = null;
  /** Lasts as long as one identity does. Its calls then fail with the reason for the abort. */
  private stay = new AbortController();

  constructor(site: string, patienceMs: number) {
    this.site = site;
    this.patienceMs = patienceMs;
  }

  /** Drops the calls of whoever was signed in before. */
  connect(identity: Identity | null): void {
    this.end(unreachable(this.site));
    this.stay = new AbortController();
    this.dial(identity, 0);
    this.onStatus("connecting");
  }

  close(): void {
    this.end(new CallError("unavailable", "The client is closed."));
    this.onStatus("closed");
  }

  /** Why there will be no connection again, once that is so. */
  get failure(): CallError | undefined {
    return this.stay.signal.reason;
  }

  /** Repeats the call until `signal` aborts or, without one, until the link's patience ends. */
  async call<P extends Procedure>(procedure: P, ...[args, signal]: Call<P>): Promise<Reply<P>> {
    const kwargs = repeatable(procedure, args ?? {});
    const stay = this.stay.signal;
    const deadline = signal ? Infinity : performance.now() + this.patienceMs;
    let failure = unreachable(this.site);
    for (let attempt = 0; !stay.aborted && !signal?.aborted; attempt++) {
      try {
        if (this.open) return (await this.open.call(procedure, kwargs)) as Reply<P>;
      } catch (thrown) {
        if (!isNamed(thrown, "unavailable")) throw thrown;
        failure = thrown;
      }
      if (!stay.aborted) await this.pause(backoffMs(attempt));
      if (performance.now() > deadline) break;
    }
    throw stay.reason ?? failure;
  }

  /** Each page of a list, in turn. */
  async *pages<P extends Procedure>(
    procedure: P,
    ...[args, signal]: Call<P>
  ): AsyncGenerator<Reply<P>> {
    let cursor = {};
    for (;;) {
      const asked = { ...args, ...cursor } as Arguments<P>;
      const page = await this.call(procedure, ...([asked, signal] as Call<P>));
      yield page;
      const { next } = page as { next?: unknown };
      if (!next) return;
      cursor = { after: next };
    }
  }

  /** Keeps `listener` subscribed to a topic until `signal` aborts. */
  follow<T extends Topic>(name: T, listener: Listener<EventOf<T>>, signal: AbortSignal): void {
    checkName(name);
    const topic = this.topics.get(name) ?? {
      listeners: new Set(),
      held: null,
      queue: Promise.resolve(),
    };
    this.topics.set(name, topic);
    topic.listeners.add(listener);
    signal.addEventListener("abort", () => {
      topic.listeners.delete(listener);
      this.settle(name, topic);
    });
    if (topic.held && topic.held.line === this.open) listener.onSubscribed();
    else this.settle(name, topic);
  }

  private end(reason: CallError): void {
    const previous = this.line;
    this.line = this.open = null;
    this.stay.abort(reason);
    previous?.close();
    this.sleepers.forEach((wake) => wake());
  }

  private dial(identity: Identity | null, failures: number): void {
    const line: Line = new Line(this.site, identity, {
      onOpen: () => {
        failures = 0;
        this.open = line;
        this.topics.forEach((topic, name) => this.settle(name, topic));
        this.sleepers.forEach((wake) => wake());
        this.onStatus("open");
      },
      onClose: (reason) => {
        if (line !== this.line) return;
        this.line = this.open = null;
        if (identity && reason === BAD_TOKEN) {
          this.end(new CallError("unauthorized", "The token is wrong, expired or revoked."));
          return this.onStatus("refused");
        }
        void this.redial(identity, failures);
        this.onStatus("lost");
      },
    });
    this.line = line;
  }

  /** Dials once the server answers, unless the link has ended or changed hands by then. */
  private async redial(identity: Identity | null, failures: number): Promise<void> {
    const stay = this.stay.signal;
    let isUp = false;
    while (!isUp && !stay.aborted) {
      await this.pause(backoffMs(failures++ - QUICK_REDIALS));
      isUp = !stay.aborted && (await isServerUp(this.site, stay));
    }
    if (!stay.aborted) this.dial(identity, failures);
  }

  private settle(name: string, topic: Followed): void {
    topic.queue = topic.queue.then(async () => {
      const line = this.open;
      if (topic.held?.line !== line) topic.held = null;
      if (topic.listeners.size === 0) {
        const held = topic.held;
        topic.held = null;
        await held?.release().catch(() => {});
        if (topic.listeners.size === 0 && this.topics.get(name) === topic) this.topics.delete(name);
      } else if (line && !topic.held) {
        let refusal: CallError | undefined;
        try {
          const release = await line.subscribe(name, (event) =>
            topic.listeners.forEach((listener) => safely(() => listener.onEvent(event as never))),
          );
          topic.held = { line, release };
        } catch (thrown) {
          if (isNamed(thrown, "unavailable")) return line.close();
          refusal = thrown as CallError;
        }
        topic.listeners.forEach((listener) => safely(() => listener.onSubscribed(refusal)));
      }
    });
  }

  /** Ends early when the link comes back, or ends. */
  private pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        clearTimeout(timer);
        this.sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, ms);
      this.sleepers.add(wake);
    });
  }
}
