import autobahn from "autobahn";
import { fromWamp, isNamed, unreachable, type WampError } from "./errors";

const PREFIX = "net.hexzones.";
const JOIN_DEADLINE_MS = 8000;
const CALL_DEADLINE_MS = 12000;
const PING_EVERY_MS = 2000;
const PING_DEADLINE_MS = 4000;

// Missing from autobahn's published types.
const { serializer, log } = autobahn as unknown as {
  serializer: { JSONSerializer: new () => unknown };
  log: { warn(): void };
};
// It would warn of every close. Each build holds a copy of its own, so no other user is silenced.
log.warn = () => {};

/** A user's or a partner's id, and the token that proves it. */
export interface Identity {
  authid: string;
  ticket: string;
}

interface LineEvents {
  onOpen(): void;
  /** Called once. `reason` is the router's, if it gave one. */
  onClose(reason: string | null): void;
}

/** Firefox holds a WebSocket back for up to a minute after others failed, but never a fetch. */
export async function isServerUp(site: string, signal: AbortSignal): Promise<boolean> {
  const asking = new AbortController();
  const stop = () => asking.abort();
  const timer = setTimeout(stop, PING_DEADLINE_MS);
  signal.addEventListener("abort", stop);
  try {
    return (await fetch(`${site}/up`, { signal: asking.signal })).ok;
  } catch {
    return false;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
  }
}

/** One WAMP session, from dialling to its end. It closes itself when the router goes silent. */
export class Line {
  private readonly site: string;
  private readonly connection: autobahn.Connection;
  private readonly waiting = new Set<() => void>();
  private readonly events: LineEvents;
  private session: autobahn.Session | null = null;
  private timer: ReturnType<typeof setTimeout>;
  private closed = false;

  constructor(site: string, identity: Identity | null, events: LineEvents) {
    this.site = site;
    this.events = events;
    this.connection = new autobahn.Connection({
      url: `${site}/ws`.replace(/^http/, "ws"),
      realm: "hexzones",
      use_es6_promises: true,
      max_retries: 0,
      serializers: [new serializer.JSONSerializer()],
      ...(identity && {
        authmethods: ["ticket"],
        authid: identity.authid,
        onchallenge: () => identity.ticket,
      }),
    } as autobahn.IConnectionOptions);
    this.connection.onopen = (session) => {
      if (this.closed) return;
      this.session = session;
      this.pingLater();
      events.onOpen();
    };
    this.connection.onclose = (how, details) => {
      // A page on HTTPS may not dial HTTP, and is told so before this constructor has returned.
      if (how === "unsupported") queueMicrotask(() => this.close());
      else this.close(details.reason);
      return true;
    };
    this.timer = setTimeout(() => this.close(), JOIN_DEADLINE_MS);
    this.connection.open();
  }

  call(procedure: string, kwargs: object, deadlineMs = CALL_DEADLINE_MS): Promise<unknown> {
    return this.ask((session) => session.call(PREFIX + procedure, [], kwargs), deadlineMs);
  }

  /** Resolves to the function that unsubscribes. */
  async subscribe(topic: string, onEvent: (event: unknown) => void) {
    const subscription = await this.ask<autobahn.ISubscription>((session) =>
      session.subscribe(PREFIX + topic, (args) => this.closed || onEvent(args?.[0])),
    );
    return () => this.ask((session) => session.unsubscribe(subscription));
  }

  close(reason: string | null = null): void {
    if (this.closed) return;
    this.closed = true;
    this.session = null;
    clearTimeout(this.timer);
    // Closing the connection would wait for a goodbye that a stalled link never brings.
    if (this.connection.isConnected) {
      (this.connection.transport as unknown as { close(): void }).close();
    }
    this.events.onClose(reason);
    for (const fail of this.waiting) fail();
  }

  private pingLater(): void {
    clearTimeout(this.timer);
    if (this.closed) return;
    this.timer = setTimeout(() => {
      this.call("ping", {}, PING_DEADLINE_MS).then(
        () => this.pingLater(),
        (thrown) => (isNamed(thrown, "unavailable") ? this.close() : this.pingLater()),
      );
    }, PING_EVERY_MS);
  }

  private ask<T>(send: (session: autobahn.Session) => unknown, deadlineMs = CALL_DEADLINE_MS) {
    return new Promise<T>((resolve, reject) => {
      // After the router's goodbye the socket lives on a while, and autobahn would throw a string.
      if (!this.session?.isOpen) return reject(unreachable(this.site));
      const answer = send(this.session) as Promise<T>;
      const forget = () => {
        clearTimeout(timer);
        this.waiting.delete(fail);
      };
      const fail = () => {
        forget();
        reject(unreachable(this.site));
      };
      const timer = setTimeout(fail, deadlineMs);
      this.waiting.add(fail);
      answer.then(resolve, (error: WampError) => reject(fromWamp(error))).finally(forget);
    });
  }
}
