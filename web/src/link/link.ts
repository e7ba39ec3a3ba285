import type { Credentials, Cursor } from "../protocol";
import { isServerUp, Line } from "./line";
import { asRefusal, isWorthRepeating, UNREACHABLE } from "./refusal";

const PATIENCE_MS = 20_000;
const BAD_TOKEN = "net.hexzones.error.unauthorized";

export type LinkStatus = "connecting" | "open" | "lost" | "refused";

export interface Follower<T> {
  onEvent(event: T): void;
  /** The moment to fetch what was missed: at first, and after every reconnect. */
  onSubscribed(): void;
}

interface Topic {
  followers: Set<Follower<never>>;
  held: { line: Line; release(): Promise<unknown> } | null;
  /** Subscribing and unsubscribing take turns: autobahn drops the session if they cross. */
  queue: Promise<void>;
}

function backoffMs(attempt: number): number {
  return Math.min(200 * 2 ** attempt, 2500) * (0.75 + Math.random() / 2);
}

/** The way to the server. It redials for ever, subscribes again and repeats unanswered calls. */
class Link {
  onStatus: (status: LinkStatus) => void = () => {};

  private readonly topics = new Map<string, Topic>();
  private readonly sleepers = new Set<() => void>();
  private line: Line | null = null;
  private open: Line | null = null;
  private identity = {};

  /** Drops the calls of whoever was signed in before. */
  connect(credentials: Credentials | null): void {
    const previous = this.line;
    this.identity = {};
    this.line = this.open = null;
    previous?.close();
    this.onStatus("connecting");
    this.dial(credentials, 0);
  }

  /** Repeats the call until `signal` aborts or, without one, for as long as a person would wait. */
  async call<T>(procedure: string, kwargs: object = {}, signal?: AbortSignal): Promise<T> {
    const identity = this.identity;
    const until = signal ?? AbortSignal.timeout(PATIENCE_MS);
    for (let attempt = 0; !until.aborted && identity === this.identity; attempt++) {
      try {
        if (this.open) return await this.open.call<T>(procedure, kwargs);
      } catch (thrown) {
        const refusal = asRefusal(thrown);
        if (!isWorthRepeating(refusal)) throw refusal;
      }
      await this.pause(backoffMs(attempt));
    }
    throw UNREACHABLE;
  }

  /** Each page of a list, in turn. */
  async *pages<T extends { next?: Cursor }>(
    procedure: string,
    kwargs: object,
    signal: AbortSignal,
  ): AsyncGenerator<T> {
    let after: Cursor | undefined;
    do {
      const page = await this.call<T>(procedure, after ? { ...kwargs, after } : kwargs, signal);
      yield page;
      after = page.next;
    } while (after);
  }

  follow<T>(name: string, follower: Follower<T>, signal: AbortSignal): void {
    const topic = this.topics.get(name) ?? {
      followers: new Set(),
      held: null,
      queue: Promise.resolve(),
    };
    this.topics.set(name, topic);
    topic.followers.add(follower);
    signal.addEventListener("abort", () => {
      topic.followers.delete(follower);
      this.settle(name, topic);
    });
    if (topic.held && topic.held.line === this.open) follower.onSubscribed();
    else this.settle(name, topic);
  }

  private dial(credentials: Credentials | null, failures: number): void {
    const line: Line = new Line(credentials, {
      onOpen: () => {
        failures = 0;
        this.open = line;
        this.onStatus("open");
        this.topics.forEach((topic, name) => this.settle(name, topic));
        this.sleepers.forEach((wake) => wake());
      },
      onClose: (reason) => {
        if (line !== this.line) return;
        this.line = this.open = null;
        if (credentials && reason === BAD_TOKEN) return this.onStatus("refused");
        void this.redial(credentials, failures);
        this.onStatus("lost");
      },
    });
    this.line = line;
  }

  /** Dials once the server answers, unless someone else has signed in by then. */
  private async redial(credentials: Credentials | null, failures: number): Promise<void> {
    const identity = this.identity;
    let isUp = false;
    while (!isUp && identity === this.identity) {
      await this.pause(backoffMs(failures++));
      isUp = await isServerUp();
    }
    if (identity === this.identity) this.dial(credentials, failures);
  }

  private settle(name: string, topic: Topic): void {
    topic.queue = topic.queue.then(async () => {
      const line = this.open;
      if (topic.held?.line !== line) topic.held = null;
      if (topic.followers.size === 0) {
        const held = topic.held;
        topic.held = null;
        await held?.release().catch(() => {});
        if (topic.followers.size === 0 && this.topics.get(name) === topic) this.topics.delete(name);
      } else if (line && !topic.held) {
        try {
          const release = await line.subscribe(name, (event) =>
            topic.followers.forEach((follower) => follower.onEvent(event as never)),
          );
          topic.held = { line, release };
        } catch (thrown) {
          if (isWorthRepeating(asRefusal(thrown))) return line.close();
          // A topic that is refused: the fetch that follows tells its follower why.
        }
        topic.followers.forEach((follower) => follower.onSubscribed());
      }
    });
  }

  /** Ends early when the link comes back. */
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

export const link = new Link();
