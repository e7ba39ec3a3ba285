// Prints how each wrong use of the client fails.
import { CallError, Client } from "hexzones-client";

const [url, nowhere] = process.argv.slice(2);
const client = await Client.guest(url, "Blue");
const { id } = await client.call("lobby.create", { kind: "tictactoe", computer: "easy", seat: 0 });
const game = await client.follow(id);
const statuses = [];
client.onStatus = (status) => statuses.push(status);

const attempts = {
  "an illegal move": () => game.play("z9"),
  "a wrong argument": () => client.call("lobby.create", { kind: 5 }),
  "arguments by position": () => client.call("lobby.get", [id]),
  "a huge call": () => game.call("chat", { text: "é".repeat(40_000) }),
  "an empty id": () => client.follow(""),
  "an unknown game": () => client.follow(crypto.randomUUID()),
  "a service's topic": () => client.subscribe("internal.anything", () => {}),
  "a wrong token": () => new Client(url, client.id, "wrong").connect(),
  "no address": () => Client.guest("ftp://127.0.0.1", "Blue"),
  "no server": () => Client.guest(nowhere, "Blue", { patience: 0.5 }),
  "a wait that close ends": () => Promise.all([game.result(), client.close()]),
  "a call after close": () => client.call("ping"),
};
const failures = {};
for (const [what, attempt] of Object.entries(attempts)) {
  const error = await attempt().catch((thrown) => thrown);
  failures[what] = error instanceof CallError ? `${error.name} ${error.field ?? ""}`.trim() : error;
}
console.log(JSON.stringify({ failures, statuses }));
