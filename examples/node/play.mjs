// Two guests play a game of random moves, on autobahn-js alone.
//
//     npm ci && node play.mjs http://127.0.0.1:8080 othello

import { WebSocket } from "ws";

globalThis.WebSocket ??= WebSocket; // Node 20 has none of its own.
const { default: autobahn } = await import("autobahn");

const [server = "http://127.0.0.1:8080", kind = "hexzones"] = process.argv.slice(2);

function join(credentials) {
  return new Promise((resolve, reject) => {
    const connection = new autobahn.Connection({
      url: `${server.replace(/^http/, "ws")}/ws`,
      realm: "hexzones",
      max_retries: 0,
      ...credentials,
    });
    connection.onopen = resolve;
    connection.onclose = (reason) => {
      reject(new Error(`The connection to ${server} ended: ${reason}`));
      return true;
    };
    connection.open();
  });
}

const call = (session, name, kwargs) => session.call(`net.hexzones.${name}`, [], kwargs);

async function guest(username) {
  const anonymous = await join({});
  const { user, token } = await call(anonymous, "auth.guest", { username });
  anonymous.leave();
  return join({ authmethods: ["ticket"], authid: user.id, onchallenge: () => token });
}

function play(session, id, seat) {
  return new Promise((resolve, reject) => {
    let seen = 0;
    let answered = -1;
    const take = (game) => {
      if (game.seq <= seen) return;
      seen = game.seq;
      if (game.status === "over") return resolve(game);
      if (game.status !== "running" || game.turn !== seat || game.ply === answered) return;
      answered = game.ply;
      const move = game.legal[Math.floor(Math.random() * game.legal.length)];
      console.log(`${game.ply + 1}. seat ${seat} plays ${move}`);
      call(session, `game.${id}.play`, { move, ply: game.ply }).catch(reject);
    };
    // Subscribe first, then fetch the state, so that no update falls between the two.
    session
      .subscribe(`net.hexzones.game.${id}.update`, ([update]) => take(update))
      .then(() => call(session, `game.${id}.state`))
      .then(take, reject);
  });
}

const players = [await guest("First"), await guest("Second")];
const { id } = await call(players[0], "lobby.create", { kind });
await call(players[1], "lobby.join", { id });
const [{ scores, result }] = await Promise.all(players.map((one, seat) => play(one, id, seat)));
console.log(JSON.stringify({ id, scores, result }));
players.forEach((one) => one.leave());
