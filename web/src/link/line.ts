import autobahn from "autobahn";
import { absolute } from "../address";
import type { Credentials } from "../protocol";
import { UNREACHABLE } from "./refusal";

const PREFIX = "net.hexzones.";
const JOIN_DEADLINE_MS = 8000;
const CALL_DEADLINE_MS = 12000;
const PING_EVERY_MS = 2000;
const PING_DEADLINE_MS = 4000;

// Missing from autobahn's published types.
const { JSONSerializer } = (
  autobahn as unknown as { serializer: { JSONSerializer: new () => unknown } }
).serializer;

interface LineEvents {
  onOpen(): void;
  /** Called once. `reason` is the router's, if it gave one. */
  onClose(reason: string | null): void;
}

/** Firefox holds a WebSocket back for up to a minute after others failed, but never a fetch. */
export function isServerUp(): Promise<boolean> {
  return fetch(absolute("/up"), { signal: AbortSignal.timeout(PING_DEADLINE_MS) }).then(
    ({ ok }) => ok,
    () => false,
  );
}

/** One WAMP session, from dialling to its end. It closes itself when the router goes silent. */
export class Line {
  private readonly connection: autobahn.Connection;
  private readonly waiting = new Set<() => void>();
  private readonly events: LineEvents;
  private session: autobahn.Session | null = null;
  private timer: number;
  private closed = false;

  constructor(credentials: Credentials | null, events: LineEvents) {
    this.events = events;
    this.connection = new autobahn.Connection({
      url: absolute("/ws").replace(/^http/, "ws"),
      realm: "hexzones",
      use_es6_promises: true,
      max_retries: 0,
      serializers: [new JSONSerializer()],
      ...(credentials && {
        authmethods: ["ticket"],
        authid: credentials.user.id,
        onchallenge: () => credentials.token,
      }),
    } as autobahn.IConnectionOptions);
    this.connection.onopen = (session) => {
      if (this.closed) return;
      this.session = session;
      this.pingLater();
      events.onOpen();
    };
    this.connection.onclose = (_how, details) => {
      this.close(details.reason);
      return true;
    };
    this.timer = window.setTimeout(() => this.close(), JOIN_DEADLINE_MS);
    this.connection.open();
  }

  call<T>(procedure: string, kwargs: object, deadlineMs = CALL_DEADLINE_MS): Promise<T> {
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
    this.timer = window.setTimeout(() => {
      this.call("ping", {}, PING_DEADLINE_MS).then(
        () => this.pingLater(),
        (thrown) => (thrown === UNREACHABLE ? this.close() : this.pingLater()),
      );
    }, PING_EVERY_MS);
  }

  private ask<T>(send: (session: autobahn.Session) => unknown, deadlineMs = CALL_DEADLINE_MS) {
    return new Promise<T>((resolve, reject) => {
      if (!this.session) return reject(UNREACHABLE);
      const answer = send(this.session) as Promise<T>;
      const forget = () => {
        clearTimeout(timer);
        this.waiting.delete(fail);
      };
      const fail = () => {
        forget();
        reject(UNREACHABLE);
      };
      const timer = setTimeout(fail, deadlineMs);
      this.waiting.add(fail);
      answer.then(resolve, reject).finally(forget);
    });
  }
}
