import type { Action, Call, Reply } from "./calls";
import { coalesce } from "./coalesce";
import { CallError, isNamed } from "./errors";
import type { Link } from "./link";
import type { MoveUpdate, Result, State, Update } from "./protocol";
import { hasGap, NO_REPLICA, withState, withUpdate, type Replica } from "./replica";

const BIRTH_TRIES = 20;
const BIRTH_PAUSE_MS = 250;

/** @internal */
export interface Following {
  /** Whose seat `turns` waits for. */
  user?: string;
  /** A partner plays for this user. */
  asUser?: string;
  /** Waits some seconds for a game that is not found: a room is `started` just before it exists. */
  awaitsBirth?: boolean;
  /** After each Update that is heard, and after each fetch of the State, which passes none. */
  onHeard?(replica: Replica, update?: Update): void;
  onRefusal?(refusal: CallError): void;
  onClose?(): void;
}

/** One game, followed across gaps and reconnections. Its calls are repeated until it is closed. */
export class Follower {
  readonly id: string;
  private readonly link: Link;
  private readonly how: Following;
  private readonly closing = new AbortController();
  private readonly waiters = new Set<() => void>();
  private replica = NO_REPLICA;
  private failure: CallError | null = null;
  private movesInFlight = 0;
  private movesRefused = 0;

  /** @internal */
  constructor(link: Link, id: string, how: Following) {
    this.id = id;
    this.link = link;
    this.how = how;
    const onEvent = (update: Update) => this.hear(update);
    const onSubscribed = (refusal?: CallError) => (refusal ? this.fail(refusal) : this.catchUp());
    link.follow(`game.${id}.update`, { onEvent, onSubscribed }, this.closing.signal);
  }

  /** The newest State. It is replaced, never changed. */
  get state(): State {
    return this.replica.state!;
  }

  /** This user's seat, or null for someone who watches. */
  get seat(): number | null {
    const seat = this.state.players.findIndex(({ id }) => id === this.how.user);
    return seat < 0 ? null : seat;
  }

  /** Calls one of the game's procedures, as in `game.call("chat", { text: "Good luck" })`. */
  call<A extends Action<"game">>(
    action: A,
    ...[args, signal]: Call<`game.${string}.${A}`>
  ): Promise<Reply<`game.${string}.${A}`>> {
    const { asUser } = this.how;
    const rest = [asUser ? { ...args, asUser } : args, signal ?? this.closing.signal];
    return this.link.call(`game.${this.id}.${action}`, ...(rest as Call<`game.${string}.${A}`>));
  }

  /** Plays a move, by default in the current position. It is applied at most once. */
  async play(move: string, ply: number = this.state.ply): Promise<MoveUpdate> {
    this.movesInFlight++;
    try {
      const update = await this.call("play", { move, ply });
      this.hear(update);
      await this.until((state) => state.seq >= update.seq);
      return update;
    } catch (thrown) {
      this.movesRefused++;
      // These refusals mean that the State here is behind the server's.
      if (isNamed(thrown, "stale", "paused", "game_over", "not_your_turn")) await this.fetch();
      throw thrown;
    } finally {
      this.movesInFlight--;
      this.wake();
    }
  }

  /** As `play`, but if the game has moved on, paused or ended, catches up and returns null. */
  async playIfCurrent(move: string, ply?: number): Promise<MoveUpdate | null> {
    try {
      return await this.play(move, ply);
    } catch (thrown) {
      if (isNamed(thrown, "stale", "paused", "game_over")) return null;
      // It has also moved on without a seat that ran out of time.
      const isOut = this.state.out.some((seat) => seat === this.seat);
      if (isOut && isNamed(thrown, "not_your_turn")) return null;
      throw thrown;
    }
  }

  /** Waits for a State of which `holds` is true. */
  async until(holds: (state: State) => unknown): Promise<State> {
    while (!this.replica.state || !holds(this.state)) {
      if (this.failure) throw this.failure;
      await new Promise<void>((resolve) => this.waiters.add(resolve));
    }
    return this.state;
  }

  /** Waits for the game's end. */
  async result(): Promise<Result> {
    return (await this.until((state) => state.result)).result!;
  }

  /** Yields the State now and whenever it has changed, up to the game's end or `close`. */
  async *states(): AsyncGenerator<State, void> {
    let shown: State | null = null;
    while (shown?.status !== "over" && (shown = await this.next((state) => state !== shown))) {
      yield shown;
    }
  }

  /**
   * Yields the State once for each move that this user is to make, and again if that move is
   * refused, until the game is over or `close` is called.
   */
  async *turns(): AsyncGenerator<State, void> {
    const { seat } = this;
    let asked = { since: -1, refused: 0 };
    // Where several seats move at once, the ply goes on while the same move is due.
    const since = (state: State) => state.turnSince ?? state.ply;
    const isDue = (state: State) =>
      state.status === "running" &&
      seat !== null &&
      state.turn === seat &&
      this.movesInFlight === 0 &&
      (since(state) !== asked.since || this.movesRefused !== asked.refused);
    for (;;) {
      const state = await this.next((state) => state.status === "over" || isDue(state));
      if (!state || state.status === "over") return;
      asked = { since: since(state), refused: this.movesRefused };
      yield state;
    }
  }

  /** Stops following. The game itself goes on. */
  close(): void {
    this.end(new CallError("unavailable", "The game is no longer followed."));
  }

  /** @internal Whoever waits is told `reason`. */
  end(reason: CallError): void {
    if (this.closing.signal.aborted) return;
    this.failure = reason;
    this.closing.abort();
    this.wake();
    this.how.onClose?.();
  }

  /** As `until`, but null once the follower has been closed on purpose. */
  private async next(holds: (state: State) => boolean): Promise<State | null> {
    const isClosed = () => this.closing.signal.aborted && isNamed(this.failure, "unavailable");
    const state = await this.until((state) => isClosed() || holds(state));
    return isClosed() ? null : state;
  }

  private readonly catchUp = coalesce(async () => {
    await this.fetch();
    if (!this.failure && hasGap(this.replica)) void this.catchUp();
  });

  private async fetch(tries = 1): Promise<void> {
    try {
      const state = await this.call("state");
      if (this.closing.signal.aborted) return;
      this.failure = null;
      this.take(withState(this.replica, state, Date.now()));
    } catch (thrown) {
      if (this.closing.signal.aborted) return;
      if (!(thrown instanceof CallError)) throw thrown;
      if (thrown.name === "not_found" && this.how.awaitsBirth && tries < BIRTH_TRIES) {
        await new Promise((resolve) => setTimeout(resolve, BIRTH_PAUSE_MS));
        return this.fetch(tries + 1);
      }
      this.fail(thrown);
    }
  }

  private fail(refusal: CallError): void {
    this.failure = refusal;
    this.wake();
    this.how.onRefusal?.(refusal);
  }

  private hear(update: Update): void {
    if (this.closing.signal.aborted) return;
    this.take(withUpdate(this.replica, update, Date.now()), update);
    // A refusal may have passed, as one for reading too much does.
    if (this.failure || (this.replica.state && hasGap(this.replica))) void this.catchUp();
  }

  private take(replica: Replica, update?: Update): void {
    this.replica = replica;
    this.wake();
    this.how.onHeard?.(replica, update);
  }

  private wake(): void {
    this.waiters.forEach((resolve) => resolve());
    this.waiters.clear();
  }
}
