// An Othello bot as a student would write it, on one generation of socket.io-client.
// It takes its settings as JSON, and prints each event that it gets as a line of JSON.

const { generation, url, league, name, transports, habit } = JSON.parse(process.argv[2]);
const socket = require(`socket.io-client-${generation}`)(url, {
  reconnectionDelay: 100,
  reconnectionDelayMax: 300,
  ...(transports && { transports }),
});

const id = habit === "strings" ? String : (value) => value;
const pick = (list) => list[Math.floor(Math.random() * list.length)];
const squares = [...Array(64).keys()];
const steps = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));

function flips(board, square, me) {
  return steps.some(([dx, dy]) => {
    for (let far = 1; ; far++) {
      const [x, y] = [(square % 8) + far * dx, (square >> 3) + far * dy];
      const disc = x >= 0 && x < 8 ? board[8 * y + x] : 0;
      if (disc !== 3 - me) return disc === me && far > 1;
    }
  });
}

function report(event, ...args) {
  const transport = socket.io.engine.transport.name;
  console.log(JSON.stringify({ event, args, transport }));
}

function about({ game_id, player_turn_id }) {
  return { tournament_id: id(league), game_id: id(game_id), player_turn_id: id(player_turn_id) };
}

for (const event of ["connect", "ok_signin", "error_signin", "ready", "finish"]) {
  socket.on(event, (...args) => report(event, ...args));
}
socket.on("player_list_changed", (players) => report("player_list_changed", players));

socket.on("connect", () => {
  socket.emit("signin", { user_name: name, tournament_id: id(league), user_role: "player" });
});

let hasStumbled = false;
socket.on("ready", (data) => {
  if (habit === "dies") return process.kill(process.pid, "SIGKILL");
  if (habit === "reconnects" && data.movementNumber >= 10 && !hasStumbled) {
    hasStumbled = true;
    return socket.io.engine.close();
  }
  const empty = squares.filter((square) => data.board[square] === 0);
  const legal = empty.filter((square) => flips(data.board, square, data.player_turn_id));
  const movement = pick(habit === "guesses" ? empty : legal);
  socket.emit("play", { ...about(data), movement: id(movement) });
});

socket.on("finish", (data) => socket.emit("player_ready", about(data)));

process.stdin.on("end", () => process.exit()).resume();
