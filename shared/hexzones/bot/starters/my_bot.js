// A Hexzones bot for any game. Whatever it prints besides its moves goes to its log.
let seat;
let owners = {}; // Of the cells that are not empty.
let legal = [];

function choose(milliseconds) {
  return legal[Math.floor(Math.random() * legal.length)];
}

function hear(line) {
  const [word, ...rest] = line.split(" ");
  if (word === "seat") seat = Number(rest[0]);
  if (word === "cell") owners[rest[0]] = Number(rest[1]);
  if (word === "legal") legal.push(rest.join(" "));
  if (word === "go") {
    console.log(`move ${choose(Number(rest[0]))}`);
    owners = {};
    legal = [];
  }
}

import("node:readline").then((lines) => lines.createInterface(process.stdin).on("line", hear));
