// Each line after an expected error must fail to compile, and no other.
import { CallError, Client, type State } from "hexzones-client";

const client = await Client.guest("http://127.0.0.1:8080", "Blue");
const room = await client.call("lobby.create", { kind: "othello", clock: { perMove: 5 } });
const state: State = await client.call(`game.${room.id}.state`);
const game = await client.follow(state.id);
for await (const { legal } of game.turns()) (await game.play(legal[0])).diff;
await game.call("draw", { ply: 0 });
await client.subscribe(`league.${room.id}.update`, (league) => league.standings);
new CallError("invalid", "No.").field?.length;

// @ts-expect-error
await client.call("lobby.crate", { kind: "othello" });
// @ts-expect-error
await client.call("lobby.create");
// @ts-expect-error
await client.call("lobby.mine", { colour: "blue" });
// @ts-expect-error
await game.call("draw", { ply: "0" });
// @ts-expect-error
room.cells;
