// Plays Hexammon on autobahn-js alone. It keeps the board and the rules itself, and checks every
// field of every result and event against them. Its one argument is JSON:
//
//     {url, shape, players: [{uuid, nickname, ticket?}], creator?: {authid, ticket}, uuid?}
//
// It plays for each player that has a ticket, on a board of 4 by 4: the second sends a scout to
// pace the last row, and the first builds, takes the castle and hunts it. It prints the actions.

import assert from "node:assert/strict";
import { createRequire } from "node:module";

const require = createRequire(new URL("../../../examples/node/", import.meta.url));
globalThis.WebSocket ??= require("ws").WebSocket;
const autobahn = require("autobahn");

const setup = JSON.parse(process.argv[2]);
const players = setup.players.map(({ uuid, nickname }) => ({ uuid, nickname }));
const HOMES = ["1.4", "4.1"];
const SITE = "1.1";
const PACES = { 4.2: "4.3", 4.3: "4.4", 4.4: "4.3" };
const CELLS = [1, 2, 3, 4].flatMap((row) => [1, 2, 3, 4].map((column) => `${row}.${column}`));

function around(cell) {
  const [row, column] = cell.split(".").map(Number);
  return CELLS.filter((other) => {
    const [down, right] = other.split(".").map((n, axis) => Number(n) - (axis ? column : row));
    const near = Math.max(Math.abs(down), Math.abs(right)) === 1;
    return near && (setup.shape === "square" || down * right !== -1);
  });
}

const armies = new Map(HOMES.map((home, seat) => [home, { seat, units: 1 }]));
const castles = new Set(HOMES);
const owner = (cell) => armies.get(cell)?.seat;

function board() {
  const tile = (army) => (army ? { player: players[army.seat], units: army.units } : null);
  return Object.fromEntries(
    CELLS.map((cell) => [cell, { hasCastle: castles.has(cell), army: tile(armies.get(cell)) }]),
  );
}

function add(cell, seat, units) {
  const total = (armies.get(cell)?.units ?? 0) + units;
  if (total) armies.set(cell, { seat, units: total });
  else armies.delete(cell);
}

const effects = {
  replenish: (seat, cell) => add(cell, seat, 1),
  takeoff: (seat, cell) => add(cell, 1 - seat, -1),
  build: (seat, cell) => castles.add(cell),
  move(seat, from, to, units) {
    add(from, seat, -units);
    add(to, seat, units);
  },
  attack(seat, from, to) {
    const losses = Math.ceil(Math.min(armies.get(from).units, armies.get(to).units) / 2);
    add(from, seat, -losses);
    add(to, 1 - seat, -losses);
    if (!armies.has(to) && armies.has(from)) effects.move(seat, from, to, armies.get(from).units);
  },
  assault(seat, from, to) {
    armies.delete(to);
    effects.move(seat, from, to, armies.get(from).units);
  },
};

function stepTowards(from, goal) {
  const paths = [[from]];
  for (const path of paths) {
    if (path.at(-1) === goal) return path[1];
    const open = around(path.at(-1)).filter((cell) => owner(cell) !== 1 && !path.includes(cell));
    paths.push(...open.map((cell) => [...path, cell]));
  }
}

let column = HOMES[0];

function choose(seat) {
  const [home, castle] = HOMES;
  const garrison = armies.get(castle).units;
  const scout = Object.keys(PACES).find((cell) => owner(cell) === 1);
  if (seat === 1) {
    if (scout) return ["move", scout, PACES[scout], 1];
    return garrison < 3 ? ["replenish", castle] : ["move", castle, "4.2", 1];
  }
  if (owner(castle) === 0) return scout === "4.3" ? ["attack", "4.2", scout] : ["replenish", home];
  const ring = around(castle);
  const gap = ring.find((cell) => owner(cell) !== 0);
  if (!gap) return garrison > 1 ? ["takeoff", castle] : ["assault", ring[0], castle];
  const { units } = armies.get(column);
  if (column === home && (units < 8 || !scout || scout === "4.2")) return ["replenish", home];
  if (column === SITE && !castles.has(SITE)) return ["build", SITE];
  const from = column;
  column = stepTowards(from, castles.has(SITE) ? gap : SITE);
  return ["move", from, column, units - (castles.has(from) || ring.includes(from))];
}

let turn = { move: 1, seat: 0, stepNumber: 1, stepsInMove: undefined };

function check(state, [action, ...args]) {
  const roll = (steps) => (assert.ok([1, 2, 3, 4, 5, 6].includes(steps)), steps);
  const step = ({ seat, stepNumber, stepsInMove }) => ({
    player: players[seat],
    stepNumber,
    stepsInMove,
  });
  const played = { ...turn, stepsInMove: turn.stepsInMove ?? roll(state.lastAction.stepsInMove) };
  const before = board();
  effects[action](played.seat, ...args);
  const changed = ([cell, tile]) => JSON.stringify(tile) !== JSON.stringify(before[cell]);
  const boardDiff = Object.fromEntries(Object.entries(board()).filter(changed));

  if (![...armies.values()].some((army) => army.seat === 1)) turn = null;
  else if (played.stepNumber < played.stepsInMove) {
    turn = { ...played, stepNumber: played.stepNumber + 1 };
  } else {
    turn = { move: played.move + 1, seat: 1 - played.seat, stepNumber: 1 };
    turn.stepsInMove = roll(state.nextAction.stepsInMove);
  }

  const { datetime } = state.lastAction;
  assert.match(datetime, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3})?[+-]\d\d:\d\d$/);
  assert.ok(Math.abs(Date.now() - Date.parse(datetime)) < 120_000);
  assert.deepEqual(state, {
    move: played.move,
    state: turn ? "during" : "over",
    lastAction: { ...step(played), datetime, action, args, boardDiff },
    nextAction: turn && step(turn),
  });
}

function join({ authid, ticket }) {
  return new Promise((resolve, reject) => {
    const connection = new autobahn.Connection({
      url: setup.url,
      realm: "hexammon",
      max_retries: 0,
      authmethods: ["ticket"],
      authid,
      onchallenge: () => ticket,
    });
    connection.onopen = resolve;
    connection.onclose = (reason) => (reject(new Error(reason)), true);
    connection.open();
  });
}

async function listen(session, topic) {
  const events = [];
  let wake = () => {};
  await session.subscribe(topic, (args) => (events.push(args), wake()));
  return async () => {
    if (!events.length) await new Promise((resolve) => (wake = resolve));
    const args = events.shift();
    assert.equal(args.length, 1);
    return args[0];
  };
}

async function create() {
  const session = await join(setup.creator);
  const game = await session.call("net.hexammon.games.create", [players, setup.shape, 4, 4]);
  assert.match(game.uuid, /^[0-9a-f-]{36}$/);
  assert.deepEqual(game, { uuid: game.uuid, players, board: board() });
  return game.uuid;
}

const sessions = await Promise.all(
  setup.players.map(({ uuid, ticket }) => ticket && join({ authid: uuid, ticket })),
);
const uuid = setup.uuid ?? (await create());
const prefix = `net.hexammon.game.${uuid}.`;
const listeners = await Promise.all(
  sessions.filter(Boolean).map((session) => listen(session, `${prefix}update`)),
);

const actions = [];
while (turn) {
  const session = sessions[turn.seat];
  const action = choose(turn.seat);
  const result = session && (await session.call(prefix + action[0], action.slice(1)));
  const events = await Promise.all(listeners.map((next) => next()));
  for (const event of events) assert.deepEqual(event, result ?? events[0]);
  check(events[0], action);
  actions.push(action.join(" "));
}
process.stdout.write(JSON.stringify({ uuid, actions }), () => process.exit());
