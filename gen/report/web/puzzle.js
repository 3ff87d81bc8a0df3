// A sliding-tile puzzle, solved: the exact distance and the best moves of every board.
// Written by tilebase-stats (MIT licence).
//
// A wall is -2, or "=" in text. The blank enters neither a wall nor a locked tile's cell.
//
// The table has bit 1 of each distance, and the blank's cell gives bit 0. Neighbours' distances
// differ by exactly one, so the two bits tell which moves lead towards the goal.
import { table } from "./table.js";

/**
 * The tiles row by row, with 0 for the blank: [1, 2, 3, 4, 5, 0], [[1, 2, 3], [4, 5, 0]] or "123450".
 * @typedef {ArrayLike<number> | ReadonlyArray<ReadonlyArray<number>> | string} Board
 */

/**
 * The way the blank goes.
 * @typedef {"L" | "U" | "R" | "D"} Move
 */

/** @type {number} */
export const rows = table.rows;

/** @type {number} */
export const columns = table.columns;

/** @type {ReadonlyArray<number>} */
export const goal = Object.freeze(table.goal);

/**
 * How many boards lie at each distance.
 * @type {ReadonlyArray<number>}
 */
export const counts = Object.freeze(table.counts);

/** @type {number} */
export const maxDepth = counts.length - 1;

/** @type {Move[]} */
const MOVES = ["L", "U", "R", "D"];
const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const IS_OPEN = goal.map((tile, cell) => tile >= 0 && !table.locked.includes(cell));
const OPEN = [...goal.keys()].filter((cell) => IS_OPEN[cell]);
const HAS_WALLS = OPEN.length < goal.length;
const MOVABLE = OPEN.map((cell) => goal[cell]).sort((one, other) => one - other);
const DIGITS = Array.from(goal, (_, tile) => MOVABLE.indexOf(tile));

/**
 * A board as a decimal number, with a digit for each open cell.
 * @param {ReadonlyArray<number>} tiles
 */
const packed = (tiles) => OPEN.reduce((sum, cell) => 10 * sum + DIGITS[tiles[cell]], 0);

const GOAL = packed(goal);

/** @param {Board} board */
function tilesOf(board) {
  /** @type {(number | string)[]} */
  const cells =
    typeof board === "string"
      ? (board.match(goal.some((tile) => tile > 9) ? /\d+|[^\s,/]/g : /[^\s,/]/g) ?? []).map(
          (word) => (word === "=" ? word : Number(word)),
        )
      : Array.from(/** @type {ArrayLike<number | number[]>} */ (board ?? [])).flat();
  const tiles = /** @type {number[]} */ (cells.map((cell) => (cell === "=" ? -2 : cell)));
  const fits = goal.every((tile, cell) =>
    IS_OPEN[cell] ? tiles.includes(tile) : tiles[cell] === tile,
  );
  if (tiles.length === goal.length && fits) return tiles;
  const rule = HAS_WALLS
    ? "the goal's tiles and walls"
    : `each number from 0 to ${goal.length - 1} once`;
  throw new RangeError(`a board has ${rule}, not "${board}"`);
}

/**
 * The board's place in the table, and the parity that no move changes.
 * @param {ReadonlyArray<number>} tiles
 */
function locate(tiles) {
  const blank = OPEN.indexOf(tiles.indexOf(0));
  let lehmer = blank;
  let inversions = blank + colourOf(tiles);
  for (let at = 0, left = OPEN.length - 1; at < OPEN.length; at++) {
    if (at === blank) continue;
    let smaller = 0;
    for (let later = at + 1; later < OPEN.length; later++) {
      if (later !== blank && tiles[OPEN[later]] < tiles[OPEN[at]]) smaller++;
    }
    lehmer = lehmer * left-- + smaller;
    inversions += smaller;
  }
  return { index: OPEN.length > 2 ? lehmer >> 1 : lehmer, parity: inversions & 1 };
}

/** @param {ReadonlyArray<number>} tiles */
function colourOf(tiles) {
  const blank = tiles.indexOf(0);
  return (Math.floor(blank / columns) + (blank % columns)) & 1;
}

const GOAL_PARITY = locate(goal).parity;
const GOAL_COLOUR = colourOf(goal);

/** @param {number[]} tiles */
function distanceModulo4(tiles) {
  const { index } = locate(tiles);
  const bit = (BASE64.indexOf(table.bits[Math.floor(index / 6)]) >> (index % 6)) & 1;
  return 2 * bit + (colourOf(tiles) ^ GOAL_COLOUR);
}

/**
 * @param {number[]} tiles
 * @param {Move} way
 */
function slid(tiles, way) {
  const blank = tiles.indexOf(0);
  const row = Math.floor(blank / columns) + Number(way === "D") - Number(way === "U");
  const column = (blank % columns) + Number(way === "R") - Number(way === "L");
  if (column < 0 || column >= columns || !IS_OPEN[row * columns + column]) return null;
  const next = tiles.slice();
  next[blank] = tiles[row * columns + column];
  next[row * columns + column] = 0;
  return next;
}

/** @param {number[]} tiles */
function stepsDown(tiles) {
  const wanted = (distanceModulo4(tiles) + 3) % 4;
  const steps = [];
  for (const way of MOVES) {
    const next = slid(tiles, way);
    if (next && distanceModulo4(next) === wanted) steps.push({ way, next });
  }
  return steps;
}

/**
 * The board after a move, or null if the blank would leave it.
 * @param {Board} board
 * @param {Move} way
 * @returns {number[] | null}
 */
export function move(board, way) {
  if (!MOVES.includes(way)) throw new RangeError(`a move is L, U, R or D, not "${way}"`);
  return slid(tilesOf(board), way);
}

/**
 * Every move that starts a shortest path. There is none at the goal, or if it cannot be reached.
 * @param {Board} board
 * @returns {Move[]}
 */
export function bestMoves(board) {
  const tiles = tilesOf(board);
  const isSolvable = HAS_WALLS ? solve(tiles) : locate(tiles).parity === GOAL_PARITY;
  return isSolvable ? stepsDown(tiles).map((step) => step.way) : [];
}

/**
 * The first shortest path in the order L, U, R, D, or null if the goal cannot be reached.
 * @param {Board} board
 * @returns {Move[] | null}
 */
export function solve(board) {
  let tiles = tilesOf(board);
  if (locate(tiles).parity !== GOAL_PARITY) return null;
  /** @type {Move[]} */
  const path = [];
  while (packed(tiles) !== GOAL) {
    const [step] = stepsDown(tiles);
    if (!step || path.length === maxDepth) {
      if (HAS_WALLS) return null; // they keep more than half of the boards from the goal
      throw new Error("the table is damaged; export it again");
    }
    path.push(step.way);
    tiles = step.next;
  }
  return path;
}

/**
 * The fewest moves to the goal, or null if it cannot be reached.
 * @param {Board} board
 * @returns {number | null}
 */
export function distance(board) {
  return solve(board)?.length ?? null;
}

// The boards at each distance, as far as scramble has needed them.
const layers = [[GOAL]];

/** @param {number} digits */
function unpacked(digits) {
  const tiles = goal.slice();
  for (let at = OPEN.length - 1; at >= 0; at--, digits = Math.floor(digits / 10)) {
    tiles[OPEN[at]] = MOVABLE[digits % 10];
  }
  return tiles;
}

function addLayer() {
  /** @type {Set<number>} */
  const layer = new Set();
  const before = new Set(layers[layers.length - 2]);
  for (const digits of layers[layers.length - 1]) {
    const tiles = unpacked(digits);
    for (const way of MOVES) {
      const next = slid(tiles, way);
      const key = next && packed(next);
      if (key !== null && !before.has(key)) layer.add(key);
    }
  }
  layers.push([...layer]);
}

/**
 * A board drawn uniformly from those at exactly this distance.
 * @param {number} depth
 * @param {() => number} [random] gives a number from 0 up to 1, as Math.random does
 * @returns {number[]}
 */
export function scramble(depth, random = Math.random) {
  if (!Number.isInteger(depth) || depth < 0 || depth > maxDepth) {
    throw new RangeError(`a depth is a whole number from 0 to ${maxDepth}, not "${depth}"`);
  }
  while (layers.length <= depth) addLayer();
  const digits = layers[depth][Math.floor(random() * counts[depth])];
  if (digits === undefined) throw new RangeError("random() must give a number from 0 up to 1");
  return unpacked(digits);
}
