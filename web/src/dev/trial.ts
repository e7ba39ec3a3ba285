import { Client } from "../../client/client";
import { absolute } from "../address";
import type { Credentials, Options } from "../protocol";

/** A game whose every seat is a guest of this tab. */
export interface Trial {
  id: string;
  seats: Credentials[];
  watcher: Credentials;
}

const KEY = "hexzones.trial";

const clientOf = ({ user, token }: Credentials) => new Client(absolute(""), user.id, token);

async function callAs<T>(who: Credentials | null, ask: (client: Client) => Promise<T>) {
  const client = await (who ? clientOf(who) : new Client(absolute(""))).connect();
  return ask(client).finally(() => client.close());
}

const guest = (username: string) =>
  callAs(null, (client) => client.call("auth.guest", { username }));

export async function startTrial(kind: string, options: Options): Promise<Trial> {
  const [host, watcher] = await Promise.all([guest("Seat 0"), guest("Watcher")]);
  const seats = [host];
  const id = await callAs(host, async (client) => {
    const room = await client.call("lobby.create", { kind, options });
    while (seats.length < room.seats) {
      const next = await guest(`Seat ${seats.length}`);
      await callAs(next, (other) => other.call("lobby.join", { id: room.id }));
      seats.push(next);
    }
    return room.id;
  });
  const trial = { id, seats, watcher };
  sessionStorage.setItem(KEY, JSON.stringify(trial));
  return trial;
}

/** The trial that this tab had before a reload, unless the server is a new one since. */
export async function recallTrial(): Promise<Trial | null> {
  const trial: Trial | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  return trial && callAs(trial.watcher, async () => trial).catch(() => null);
}

/** Keeps every seat online. Returns the way to stop. */
export function attend({ seats }: Trial): () => void {
  const clients = seats.map(clientOf);
  for (const client of clients) client.connect().catch(() => {});
  return () => clients.forEach((client) => client.close());
}
