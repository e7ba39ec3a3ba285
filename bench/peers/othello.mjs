// A board is 64 numbers: the seat that owns a square, or EMPTY.
export const EMPTY = 2;
export const NOBODY = -1;

const SQUARES = [...Array(64).keys()];
const RAYS = SQUARES.map((from) =>
  [-1, 0, 1].flatMap((dx) => [-1, 0, 1].filter((dy) => dx || dy).map((dy) => ray(from, dx, dy))),
);

function ray(from, dx, dy) {
  const [x, y] = [(from % 8) + dx, (from >> 3) + dy];
  return x < 0 || x > 7 || y < 0 || y > 7 ? [] : [y * 8 + x, ...ray(y * 8 + x, dx, dy)];
}

function trappedAlong(squares, board, seat) {
  let count = 0;
  while (count < squares.length && board[squares[count]] === 1 - seat) count++;
  return count < squares.length && board[squares[count]] === seat ? count : 0;
}

const isOpen = (board, seat, square) =>
  board[square] === EMPTY && RAYS[square].some((squares) => trappedAlong(squares, board, seat));

export const opening = () => SQUARES.map((s) => ({ 28: 0, 35: 0, 27: 1, 36: 1 })[s] ?? EMPTY);

export const legalMoves = (board, seat) => SQUARES.filter((square) => isOpen(board, seat, square));

/** The squares that a move takes, the board after it and who is next; null if it is illegal. */
export function place(board, seat, square) {
  if (!isOpen(board, seat, square)) return null;
  const taken = [square];
  for (const squares of RAYS[square]) {
    for (let n = trappedAlong(squares, board, seat); n > 0; n--) taken.push(squares[n - 1]);
  }
  const after = board.slice();
  for (const each of taken) after[each] = seat;
  const turn = [1 - seat, seat].find((next) => SQUARES.some((s) => isOpen(after, next, s)));
  return { taken, board: after, turn: turn ?? NOBODY };
}
