// A sliding-tile puzzle, solved: the exact distance and the best moves of every board.
// Written by tilebase-stats (MIT licence).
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
const CELLS = rows * columns;
const GOAL = goal.join("");

/** @param {Board} board */
function tilesOf(board) {
  const tiles =
    typeof board === "string"
      ? Array.from(board.replace(/[\s,/]/g, ""), Number)
      : Array.from(/** @type {ArrayLike<number | number[]>} */ (board ?? [])).flat();
  if (tiles.length !== CELLS || !goal.every((tile) => tiles.includes(tile))) {
    throw new RangeError(`a board has each number from 0 to ${CELLS - 1} once, not "${board}"`);
  }
  return tiles;
}

/**
 * The board's place in the table, and the parity that no move changes.
 * @param {ReadonlyArray<number>} tiles
 */
function locate(tiles) {
  const blank = tiles.indexOf(0);
  let lehmer = blank;
  let inversions = (columns - 1) * Math.floor(blank / columns);
  for (let cell = 0, left = CELLS - 1; cell < CELLS; cell++) {
    if (cell === blank) continue;
    let smaller = 0;
    for (let later = cell + 1; later < CELLS; later++) {
      if (later !== blank && tiles[later] < tiles[cell]) smaller++;
    }
    lehmer = lehmer * left-- + smaller;
    inversions += smaller;
  }
  return { index: lehmer >> 1, parity: inversions & 1 };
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
  const bit = (BASE64.indexOf(table.bits[Math.floor(index / 6)]) >> index % 6) & 1;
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
  if (row < 0 || row >= rows || column < 0 || column >= columns) return null;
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
  return locate(tiles).parity === GOAL_PARITY ? stepsDown(tiles).map((step) => step.way) : [];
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
  while (tiles.join("") !== GOAL) {
    const [step] = stepsDown(tiles);
    if (!step || path.length === maxDepth) throw new Error("the table is damaged; export it again");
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

// The boards at each distance, as far as scramble has needed them, each as a decimal number.
const layers = [[Number(GOAL)]];

/** @param {number} digits */
function unpacked(digits) {
  const tiles = goal.slice();
  for (let cell = CELLS - 1; cell >= 0; cell--, digits = Math.floor(digits / 10)) {
    tiles[cell] = digits % 10;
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
      const next = slid(tiles, way)?.reduce((sum, tile) => 10 * sum + tile);
      if (next !== undefined && !before.has(next)) layer.add(next);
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
