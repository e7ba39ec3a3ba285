import { createRequire } from "node:module";
import { io } from "socket.io-client";
import { NOBODY, opening, place } from "./othello.mjs";

export async function serve(port, games) {
  const require = createRequire(import.meta.url);
  const { Server, SocketIO } = require("boardgame.io/server");
  const { INVALID_MOVE } = require("boardgame.io/core");
  const othello = {
    name: "othello",
    setup: () => ({ board: opening(), turn: 0, ply: 0 }),
    moves: {
      place({ G }, square) {
        const after = place(G.board.slice(), G.turn, square);
        return after ? { board: after.board, turn: after.turn, ply: G.ply + 1 } : INVALID_MOVE;
      },
    },
    turn: { maxMoves: 1, order: { first: () => 0, next: ({ G }) => G.turn } },
    endIf: ({ G }) => G.turn === NOBODY || undefined,
  };
  const store = new Store(games);
  const transport = new SocketIO({ pubSub: store });
  const server = Server({ games: [othello], db: store, transport, origins: false });
  await server.run({ port: { port, host: "127.0.0.1", backlog: 4096 } });
}

// Storage and publisher in one: boardgame.io publishes first, so an update waits here for its write.
class Store {
  #games;
  #listeners = new Map();
  #unwritten = new Map();

  constructor(games) {
    this.#games = games;
  }

  type = () => 1;
  connect = async () => {};
  subscribe = (channel, listener) => this.#listeners.set(channel, listener);
  unsubscribeAll = (channel) => this.#listeners.delete(channel);

  publish(channel, event) {
    if (event.type === "update") this.#unwritten.set(event.args[0], [channel, event]);
    else this.#listeners.get(channel)?.(event);
  }

  createMatch(id, { initialState, metadata }) {
    const text = JSON.stringify(initialState);
    return this.#games.insertOne({ _id: id, metadata, initialState: text, state: text });
  }

  setMetadata(id, metadata) {
    return this.#games.updateOne({ _id: id }, { $set: { metadata } });
  }

  async setState(id, state, entries) {
    const [channel, event] = this.#unwritten.get(id) ?? [];
    this.#unwritten.delete(id);
    const log = { $each: entries ?? [] };
    await this.#games.updateOne({ _id: id }, { $set: { state: JSON.stringify(state) }, $push: { log } });
    this.#listeners.get(channel)?.(event);
  }

  async fetch(id, wanted) {
    const { state, initialState, ...rest } = await this.#games.findOne({ _id: id }, { projection: wanted });
    const parse = (text) => text && JSON.parse(text);
    return { log: [], ...rest, state: parse(state), initialState: parse(initialState) };
  }
}

export async function openTable(url, onView) {
  const lobby = async (path, body) => {
    const headers = { "content-type": "application/json" };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    return (await fetch(`${url}/games/othello/${path}`, request)).json();
  };
  const { matchID } = await lobby("create", { numPlayers: 2 });
  // Both join before either connects: each of these rewrites the match's whole metadata.
  const join = () => lobby(`${matchID}/join`, { playerName: "Bench" });
  const tickets = [await join(), await join()];
  const seats = [];
  for (const [seat, { playerID, playerCredentials: credentials }] of tickets.entries()) {
    const socket = io(`${url}/othello`, { transports: ["websocket"], forceNew: true });
    let version;
    const show = (state) => {
      version = state._stateID;
      onView(seat, state.G.ply, state.G.turn, () => state.G.board);
    };
    socket.emit("sync", matchID, playerID, credentials, 2);
    show(await new Promise((resolve) => socket.once("sync", (_, { state }) => resolve(state))));
    socket.on("update", (_, state) => show(state));
    seats.push({
      leave: () => socket.close(),
      play(square) {
        const payload = { type: "place", args: [square], playerID, credentials };
        socket.emit("update", { type: "MAKE_MOVE", payload }, version, matchID, playerID);
      },
    });
  }
  return seats;
}
