// node load.mjs PEER URL GAMES WARMUP SECONDS: the load of `hexzones bench`, for a peer.
// Prints "measuring" when the warm-up ends, then the figures as JSON, and goes on until it is ended.
import { setTimeout as sleep } from "node:timers/promises";
import { NOBODY, legalMoves, opening } from "./othello.mjs";

const ARRIVING_AT_ONCE = 50;

const [peer, url] = process.argv.slice(2);
const [games, warmup, seconds] = process.argv.slice(4).map(Number);
const { openTable } = await import(`./${peer}.mjs`);
let tally = { delays: [], finished: 0 };

/** Seats two players. The function that it returns plays their game to the end. */
async function sitDown() {
  const seen = [0, 0];
  const sent = new Map();
  let playing = 2;
  let end;

  function move(seat, ply, board) {
    const choices = legalMoves(board, seat);
    sent.set(ply + 1, [seat, performance.now()]);
    seats[seat].play(choices[Math.floor(Math.random() * choices.length)]);
  }

  const seats = await openTable(url, (seat, ply, turn, board) => {
    if (ply <= seen[seat]) return;
    seen[seat] = ply;
    const [mover, at] = sent.get(ply);
    if (mover !== seat) tally.delays.push(performance.now() - at);
    if (turn === seat) move(seat, ply, board());
    else if (turn === NOBODY && --playing === 0) end();
  });

  return async () => {
    await new Promise((resolve) => {
      end = resolve;
      move(0, 0, opening());
    });
    for (const seat of seats) seat.leave();
    tally.finished++;
  };
}

const tables = [];
for (let left = games; left > 0; left -= ARRIVING_AT_ONCE) {
  tables.push(...(await Promise.all(Array.from({ length: Math.min(left, ARRIVING_AT_ONCE) }, sitDown))));
}
tables.forEach(async (play) => {
  for (;;) {
    await play();
    play = await sitDown();
  }
});

await sleep(1000 * warmup);
console.log("measuring");
tally = { delays: [], finished: 0 };
const began = performance.now();
await sleep(1000 * seconds);
const took = (performance.now() - began) / 1000;
const delays = tally.delays.toSorted((a, b) => a - b);
console.log(
  JSON.stringify({
    moves: delays.length,
    movesPerSec: delays.length / took,
    p50Ms: delays[Math.floor(0.5 * delays.length)],
    p99Ms: delays[Math.floor(0.99 * delays.length)],
    gamesFinished: tally.finished,
    errors: {},
  }),
);
