// Plays the first legal move each turn. It prints a line to have its connection cut, and makes its
// second move while there is none. It closes during a last outage.
import { Client } from "hexzones-client";

const [url, authid, ticket, id] = process.argv.slice(2);
const client = await new Client(url, authid, ticket).connect();
const game = await client.follow(id);

function cut() {
  console.log("cut");
  return new Promise((resolve) => (client.onStatus = (status) => status === "lost" && resolve()));
}

for await (const { legal, ply } of game.turns()) {
  if (ply === 2) await cut();
  await game.playIfCurrent(legal[0], ply);
}
await cut();
console.log(JSON.stringify(game.state));
client.close();
