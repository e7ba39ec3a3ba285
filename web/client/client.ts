import type { Call, EventOf, Procedure, Reply, Topic } from "./calls";
import { CallError, unreachable } from "./errors";
import { Follower } from "./follower";
import { Link, safely } from "./link";
import type { Credentials, Notice } from "./protocol";
import { siteUrl } from "./site";
import type { Status } from "./status";

const PATIENCE_SECONDS = 60;
const SIGN_IN_SECONDS = 15;

export interface ClientOptions {
  /** For how many seconds a call that got no answer is repeated. 60 by default. */
  patience?: number;
}

export interface Subscription {
  cancel(): void;
}

/**
 * A user's, or a partner's, connection to a server.
 *
 *     const client = await Client.guest("http://127.0.0.1:8080", "Blue");
 *     const room = await client.call("lobby.create", { kind: "othello", computer: "easy" });
 *     const game = await client.follow(room.id);
 *     await game.play("f5");
 *     client.close();
 */
export class Client {
  /** With `token`, what `new Client` needs to come back as the same user. Empty if anonymous. */
  readonly id: string;
  readonly token: string;
  /** Called at each change of `status`. */
  onStatus: (status: Status) => void = () => {};

  private readonly link: Link;
  private readonly followers = new Set<Follower>();
  /** Each is called at every change of status. */
  private readonly watchers = new Set<() => void>();
  private current: Status | null = null;

  /** Nothing is dialled before `connect`. Without an id and a token, the client is anonymous. */
  constructor(
    url: string,
    id = "",
    token = "",
    { patience = PATIENCE_SECONDS }: ClientOptions = {},
  ) {
    this.id = id;
    this.token = token;
    this.link = new Link(siteUrl(url), patience * 1000);
    this.link.onStatus = (status) => this.changed(status);
  }

  static guest(url: string, username: string, options?: ClientOptions): Promise<Client> {
    return Client.signIn(url, (door) => door.call("auth.guest", { username }), options);
  }

  static login(
    url: string,
    username: string,
    password: string,
    options?: ClientOptions,
  ): Promise<Client> {
    return Client.signIn(url, (door) => door.call("auth.login", { username, password }), options);
  }

  /** Registers, or logs in if the account exists with this password. */
  static signUp(
    url: string,
    username: string,
    password: string,
    options?: ClientOptions,
  ): Promise<Client> {
    return Client.signIn(
      url,
      (door) => door.call("auth.register", { username, password }),
      options,
    );
  }

  private static async signIn(
    url: string,
    ask: (anonymous: Client) => Promise<Credentials>,
    options?: ClientOptions,
  ): Promise<Client> {
    const patience = options?.patience ?? SIGN_IN_SECONDS;
    const anonymous = await new Client(url, "", "", { patience }).connect();
    const { user, token } = await ask(anonymous).finally(() => anonymous.close());
    return new Client(url, user.id, token, options).connect();
  }

  get status(): Status {
    return this.current ?? "closed";
  }

  /** Waits for the first connection, for as long as its patience. Later ones are made unasked. */
  async connect(): Promise<this> {
    if (typeof WebSocket === "undefined") {
      throw new Error("There is no WebSocket here. In Node, install /kit/hexzones-client.tgz.");
    }
    if (this.status === "closed") {
      this.link.connect(this.id ? { authid: this.id, ticket: this.token } : null);
    }
    try {
      await this.waitFor(() => this.status === "open");
    } catch (thrown) {
      this.close();
      throw thrown;
    }
    return this;
  }

  /** Ends the connection and all that waits on it, so that a Node script can end. */
  close(): void {
    this.link.close();
  }

  /**
   * Calls a procedure, with its arguments by name. While the outcome is unknown the call is
   * repeated safely: as long as the client's patience, or until `signal` aborts.
   */
  async call<P extends Procedure>(procedure: P, ...rest: Call<P>): Promise<Reply<P>> {
    return this.started().call(procedure, ...rest);
  }

  /** Each page of a list, in turn. */
  pages<P extends Procedure>(procedure: P, ...rest: Call<P>): AsyncGenerator<Reply<P>> {
    return this.started().pages(procedure, ...rest);
  }

  /**
   * Hears a topic, across reconnections. Events during an outage are lost, so `onResumed` is
   * called after each one, as the moment to fetch what they would have told.
   */
  async subscribe<T extends Topic>(
    topic: T,
    onEvent: (event: EventOf<T>) => void,
    onResumed?: () => void,
  ): Promise<Subscription> {
    const wanted = new AbortController();
    let isSubscribed = false;
    const onSubscribed = (refusal?: CallError) => {
      if (isSubscribed) return onResumed?.();
      if (refusal) wanted.abort(refusal);
      isSubscribed = true;
      this.watchers.forEach((look) => look());
    };
    this.started().follow(topic, { onEvent, onSubscribed }, wanted.signal);
    await this.waitFor(() => isSubscribed).catch((thrown) => wanted.abort(thrown));
    wanted.signal.throwIfAborted();
    return { cancel: () => wanted.abort() };
  }

  /** Hears what is meant for this user, such as the start of a game. */
  notices(onNotice: (notice: Notice) => void, onResumed?: () => void): Promise<Subscription> {
    return this.subscribe(`user.${this.id}.notice`, onNotice, onResumed);
  }

  /** A game's State, kept current. A partner passes `asUser` to play for its user. */
  async follow(gameId: string, { asUser }: { asUser?: string } = {}): Promise<Follower> {
    const link = this.started();
    const onClose = () => void this.followers.delete(game);
    const game: Follower = new Follower(link, gameId, { user: asUser ?? this.id, asUser, onClose });
    this.followers.add(game);
    const timer = setTimeout(() => game.end(unreachable(link.site)), link.patienceMs);
    try {
      await game.until(() => true);
      return game;
    } catch (thrown) {
      game.close();
      throw thrown;
    } finally {
      clearTimeout(timer);
    }
  }

  private started(): Link {
    if (this.link.failure) throw this.link.failure;
    if (!this.current) throw new CallError("unavailable", "Call connect() first.");
    return this.link;
  }

  private changed(status: Status): void {
    if (status === this.current) return;
    this.current = status;
    const { failure } = this.link;
    if (failure) this.followers.forEach((game) => game.end(failure));
    this.watchers.forEach((look) => look());
    safely(() => this.onStatus(status));
  }

  /** Fails when the link ends, or its patience does. */
  private waitFor(isDone: () => boolean): Promise<void> {
    return new Promise((resolve, reject) => {
      const settle = (failure?: CallError) => {
        clearTimeout(timer);
        this.watchers.delete(look);
        if (failure) reject(failure);
        else resolve();
      };
      const look = () => (this.link.failure || isDone()) && settle(this.link.failure);
      const timer = setTimeout(() => settle(unreachable(this.link.site)), this.link.patienceMs);
      this.watchers.add(look);
      look();
    });
  }
}
