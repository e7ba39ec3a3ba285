import { Client } from "@colyseus/sdk";
import { opening, place } from "./othello.mjs";

export async function serve(port, games) {
  const { Room, Server } = await import("@colyseus/core");
  const { schema } = await import("@colyseus/schema");
  const { WebSocketTransport } = await import("@colyseus/ws-transport");
  const View = schema({ ply: "uint8", turn: "int8", board: ["uint8"] });

  class Table extends Room {
    maxClients = 2;
    #board = opening();

    async onCreate() {
      this.state = Object.assign(new View(), { ply: 0, turn: 0 });
      this.state.board.push(...this.#board);
      this.onMessage("place", (client, square) => this.#place(client, square));
      await games.insertOne({ _id: this.roomId });
    }

    async #place(client, square) {
      const view = this.state;
      const seat = this.clients.indexOf(client);
      const after = seat === view.turn && place(this.#board, seat, square);
      if (!after) return;
      await games.updateOne({ _id: this.roomId }, { $push: { moves: square } });
      this.#board = after.board;
      for (const each of after.taken) view.board[each] = seat;
      view.turn = after.turn;
      view.ply += 1;
      this.broadcastPatch(); // At once: by default it would wait for the next 50 ms tick.
    }
  }

  const server = new Server({ greet: false, transport: new WebSocketTransport() });
  server.define("othello", Table);
  await server.listen(port, "127.0.0.1", 4096);
}

export async function openTable(url, onView) {
  const client = new Client(url);
  const seats = [];
  let id;
  for (const seat of [0, 1]) {
    const room = await (id ? client.joinById(id) : client.create("othello"));
    id = room.roomId;
    await new Promise((resolve) =>
      room.onStateChange((view) => {
        onView(seat, view.ply, view.turn, () => view.board.toArray());
        resolve();
      }),
    );
    seats.push({ play: (square) => room.send("place", square), leave: () => room.leave() });
  }
  return seats;
}
