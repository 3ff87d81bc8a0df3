// The page's one question: how it is written in an address, and what the library makes of it.
import { TilebaseError, open, read } from "../index.js";
import { ANY_TILE, WALL, tilesAsText } from "./moves.js";

/**
 * @import { Board } from "../index.js"
 * @import { Puzzle, Rules, Tiles } from "./moves.js"
 *
 * @typedef {object} Question as it stands in the fields
 * @property {string} board
 * @property {string} goal a name, or a board
 * @property {string} lock
 * @property {string} rules
 *
 * @typedef {object} Reading
 * @property {Puzzle} puzzle
 * @property {Tiles} start
 * @property {import("../index.js").Puzzle} solver
 * @property {Question} plain the same question, in the page's own writing
 * @property {boolean} bringsMore whether the board's text had a goal or rules of its own
 */

/** @type {Question} */
export const EMPTY = { board: "", goal: "standard", lock: "", rules: "single" };

const PARTIAL_GOALS = ["row", "column", "fringe"];

/** @param {string} goal */
export const isNamed = (goal) =>
  ["standard", "blank-first", "spiral", ...PARTIAL_GOALS].includes(goal);

/** @param {unknown} error */
export const lacksShape = (error) => error instanceof TilebaseError && "shape" in error.options;

/** @param {Board} board */
const tilesOf = (board) =>
  board.cells.map((cell) => (cell === "?" ? ANY_TILE : cell === "=" ? WALL : cell));

/**
 * A line of more than nine cells would wrap within a row, so it is written as a grid.
 * @param {Tiles} tiles
 * @param {number} columns
 */
export function tilesForField(tiles, columns) {
  const line = tilesAsText(tiles, columns);
  if (tiles.length <= 9) return line;
  const width = String(tiles.length - 1).length;
  return line.replace(/[\d?=]+/g, (name) => name.padStart(width)).replaceAll("/", "\n");
}

/**
 * @param {Tiles} tiles
 * @param {ReadonlyArray<number>} locked cells
 */
export const locksInWords = (tiles, locked) =>
  [...new Set(locked.map((cell) => tiles[cell]))].sort((one, other) => one - other).join();

/**
 * As in "board=4,1,2/5,0,3&rules=multi". Text that has not been read is kept to the letter.
 * @param {Question} question
 */
export function fragmentOf(question, { isPlain = false } = {}) {
  /** @param {string} text */
  const short = (text) => text.trim().replace(/\n */g, "/").replace(/ +/g, ",");
  const parts = Object.entries(question)
    .filter(([name, text]) => name === "board" || text !== EMPTY[/** @type {"goal"} */ (name)])
    .map(([name, text]) => [name, isPlain ? short(text) : text]);
  return String(new URLSearchParams(parts)).replace(/%2[CF]/g, decodeURIComponent);
}

/**
 * A board alone is a fragment too, as in a report's address.
 * @param {string} fragment
 * @returns {{question: Question, fault?: string}}
 */
export function questionIn(fragment) {
  const parts = new URLSearchParams(/^[a-z]+=/i.test(fragment) ? fragment : `board=${fragment}`);
  const { board, goal, lock, rules } = { ...EMPTY, ...Object.fromEntries(parts) };
  const question = { board, goal, lock, rules };
  const stray = [...parts.keys()].find(
    (name) => !Object.hasOwn(EMPTY, name) || parts.getAll(name).length > 1,
  );
  if (stray === undefined) return { question };
  const allowed = "it takes one each of board, goal, lock and rules";
  return { question, fault: `the address cannot have “${stray}” there; ${allowed}` };
}

/** @param {Question} question */
const optionsOf = ({ goal, lock, rules }) => ({
  goal,
  lock: lock.trim() || undefined,
  rules: /** @type {Rules} */ (rules),
});

/**
 * The text's own shape comes before the chosen one, which settles a flat list.
 * @param {Question} question
 * @param {{rows: number, columns: number}} chosen
 * @returns {Promise<Reading>}
 */
export async function readingOf(question, { rows, columns }) {
  const options = optionsOf(question);
  const { board, goal, rules } = await read(question.board, options).catch((error) => {
    // Only a guess could make a square of it, such as that a leading 0 was dropped.
    if (!lacksShape(error) || rows === columns) throw error;
    const shape = `${rows}x${columns}`;
    return read(question.board, { ...options, shape }).catch(() => Promise.reject(error));
  });
  const asked = await read(board, options).catch(() => undefined);
  const keepsGoal = asked?.goal.text === goal.text;
  const [start, home, locked] = [tilesOf(board), tilesOf(goal), goal.locked ?? []];
  const ownGoal = tilesForField(home, board.cols);
  // Locks that are written in a goal, as =7, stay there.
  const marksLocks = locked.length > 0 && (!keepsGoal || /=\d/.test(question.goal));
  return {
    puzzle: { rows: board.rows, columns: board.cols, rules, goal: home, locked },
    start,
    solver: await open(`${board.rows}x${board.cols}`, { goal, rules }),
    plain: {
      board: tilesForField(start, board.cols),
      goal: marksLocks ? goal.text : keepsGoal && isNamed(question.goal) ? question.goal : ownGoal,
      lock: marksLocks ? "" : locksInWords(home, locked),
      rules,
    },
    bringsMore: !keepsGoal || rules !== question.rules,
  };
}

/**
 * The question with a random board, which can be solved.
 * @param {Question} question
 * @param {{rows: number, columns: number}} size
 * @param {AbortSignal} signal
 */
export async function shuffled(question, size, signal) {
  // Every tile gets a number where it can, so that the board serves for other goals too.
  const goal = PARTIAL_GOALS.includes(question.goal) ? "standard" : question.goal;
  const options = optionsOf({ ...question, goal });
  // A named goal has the walls of its board, whose tiles need not suit it.
  const old = isNamed(goal) && (await withOwnNumbers(question.board));
  if (old && old.rows === size.rows && old.cols === size.columns) {
    options.goal = (await read(old, { goal })).goal.text;
  }
  const puzzle = await open(`${size.rows}x${size.columns}`, options);
  const board = tilesForField(tilesOf(await puzzle.random({ signal })), size.columns);
  return { ...question, board };
}

/**
 * The board in the text, if it has walls. Tiles that are alike or unnamed are numbered afresh.
 * @param {string} text
 * @returns {Promise<Board | undefined>}
 */
async function withOwnNumbers(text) {
  const found = await read(text)
    .catch(() => read(text, { goal: text }))
    .catch(() => undefined);
  if (!found?.board.cells.includes("=")) return undefined;
  const { cells } = found.board;
  const spare = [...cells.keys()].filter((tile) => !cells.includes(tile));
  const numbered = cells.map((cell, at) =>
    cell === "=" || (cell !== "?" && cells.indexOf(cell) === at) ? cell : Number(spare.shift()),
  );
  return { ...found.board, cells: numbered };
}
