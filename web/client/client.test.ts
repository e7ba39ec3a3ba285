import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { CallError, Client, type State, type Update } from ".";
import { dice, serverGame } from "./sample-game";

/** The far end of the one line that is open, which a test works by hand. */
const far = vi.hoisted(() => ({
  answer: vi.fn<(procedure: string, kwargs: object) => unknown>(),
  subscribe: vi.fn<() => unknown>(),
  publish: (event: unknown): void => void event,
  drop: (reason: string | null): void => void reason,
}));

vi.mock("./line", () => ({
  isServerUp: async () => true,
  Line: class {
    constructor(_site: string, _identity: unknown, events: { onOpen(): void; onClose(): void }) {
      far.drop = events.onClose;
      queueMicrotask(events.onOpen);
    }
    call = async (procedure: string, kwargs: object) => far.answer(procedure, kwargs);
    async subscribe(_topic: string, onEvent: (event: unknown) => void) {
      await far.subscribe();
      far.publish = onEvent;
      return async () => {};
    }
    close() {}
  },
}));

const { states, updates } = serverGame(dice(3), 10);
const players = [{ id: "blue" }, { id: "amber" }];
const stateAt = (seq: number) => ({ ...states[seq], players }) as State;
const refuse = (name: string) => () => Promise.reject(new CallError(name, "No."));
let client: Client;

beforeEach(async () => {
  vi.useFakeTimers();
  vi.stubGlobal("WebSocket", class {});
  far.subscribe.mockReset();
  far.answer.mockReset().mockReturnValue(stateAt(0));
  client = await new Client("127.0.0.1", "blue", "token").connect();
});

afterEach(() => {
  client.close();
  expect(vi.getTimerCount(), "timers that would keep a script alive").toBe(0);
  vi.useRealTimers();
});

test.each([
  ["lobby.create", { kind: "othello" }],
  ["game.g.chat", { text: "Hello" }],
] as const)("%s is repeated under one id", async (procedure, args) => {
  far.answer.mockImplementationOnce(refuse("unavailable"));
  await Promise.all([client.call(procedure, args), vi.advanceTimersByTimeAsync(1000)]);
  const [first, second] = far.answer.mock.calls;
  expect(first).toEqual([procedure, { ...args, id: expect.any(String) }]);
  expect(second).toEqual(first);
});

test("a call is given up once the client's patience has run out", async () => {
  far.answer.mockImplementation(refuse("unavailable"));
  const failed = vi.fn();
  client.call("catalog").catch(failed);
  await vi.advanceTimersByTimeAsync(59_000);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(5000);
  expect(failed.mock.lastCall![0].name).toBe("unavailable");
});

test.each([
  ["a missing update", () => far.publish(updates[4])],
  ["a reconnect", () => far.drop(null)],
])("a game is fetched again after %s", async (_cause, happen) => {
  const game = await client.follow("game");
  far.answer.mockReturnValue(stateAt(5));
  happen();
  await vi.advanceTimersByTimeAsync(1000);
  expect(game.state).toEqual(stateAt(5));
});

test("a game whose updates are refused is not followed in silence", async () => {
  far.subscribe.mockImplementation(refuse("rate_limited"));
  await expect(client.follow("game")).rejects.toMatchObject({ name: "rate_limited" });
});

test("a game whose State was refused once is followed again from its next update", async () => {
  const game = await client.follow("game");
  far.answer.mockReturnValue(stateAt(1)).mockImplementationOnce(refuse("rate_limited"));
  far.drop(null);
  await vi.advanceTimersByTimeAsync(1000);
  await expect(game.result()).rejects.toMatchObject({ name: "rate_limited" });

  far.publish(updates[0]);
  await vi.advanceTimersByTimeAsync(0);
  const later = game.until(({ seq }) => seq === 2);
  far.publish(updates[1]);
  expect((await later).seq).toBe(2);
});

test("a turn is given once, again after a refused move, and never after close", async () => {
  const game = await client.follow("game");
  const turns = game.turns();
  await turns.next();
  const given = vi.fn();
  void turns.next().then(given);
  far.publish({ type: "status", seq: 1, ply: 0 } as Update);
  await vi.advanceTimersByTimeAsync(0);
  expect(given).not.toHaveBeenCalled();

  far.answer.mockImplementationOnce(refuse("paused"));
  expect(await game.playIfCurrent("a1")).toBeNull();
  await vi.advanceTimersByTimeAsync(0);
  expect(given.mock.lastCall![0].value.ply).toBe(0);

  const last = turns.next();
  client.close();
  expect((await last).done).toBe(true);
});

test("a turn is not given again because another seat has moved in the same round", async () => {
  far.answer.mockReturnValue({ ...stateAt(0), turnSince: 0 });
  const turns = (await client.follow("game")).turns();
  await turns.next();
  const given = vi.fn();
  void turns.next().then(given);
  const bid = { type: "move", move: "?", diff: {}, turn: 0 };
  far.publish({ ...bid, seq: 1, ply: 1, seat: 1, turnSince: 0 });
  await vi.advanceTimersByTimeAsync(0);
  expect(given).not.toHaveBeenCalled();

  far.publish({ ...bid, seq: 2, ply: 2, seat: 0, turnSince: 2 });
  await vi.advanceTimersByTimeAsync(0);
  expect(given.mock.lastCall![0].value.ply).toBe(2);
});

test("a revoked token fails whoever waits, and is not tried again", async () => {
  const turns = (await client.follow("game")).turns();
  await turns.next();
  const waiting = turns.next();
  far.drop("net.hexzones.error.unauthorized");
  await expect(waiting).rejects.toMatchObject({ name: "unauthorized" });
  await expect(client.call("catalog")).rejects.toMatchObject({ name: "unauthorized" });
  await vi.advanceTimersByTimeAsync(10_000);
  expect(client.status).toBe("refused");
});
