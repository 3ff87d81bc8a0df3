// Boards between the package's form, the player's, text and the page's address.
import { ANY_TILE, nameOfTile } from "./moves.js";

/**
 * @import { Board } from "../index.js"
 * @import { Tiles } from "./moves.js"
 * @typedef {{board: string, goal: string, rules: string}} Request as the visitor wrote it
 */

/** @type {Request} */
const DEFAULTS = { board: "", goal: "standard", rules: "single" };

/** @param {Board} board */
export const tilesOf = (board) => board.cells.map((cell) => (cell === "?" ? ANY_TILE : cell));

/**
 * @param {Tiles} tiles
 * @param {number} columns
 */
export function tilesAsText(tiles, columns) {
  /** @param {number} cell */
  const gapBefore = (cell) => (cell % columns ? " " : cell ? "/" : "");
  return tiles.map((tile, cell) => gapBefore(cell) + nameOfTile(tile)).join("");
}

/**
 * The same for a field, where a line of more than nine cells would wrap within a row.
 * @param {Tiles} tiles
 * @param {number} columns
 */
export function tilesForField(tiles, columns) {
  const line = tilesAsText(tiles, columns);
  if (tiles.length <= 9) return line;
  const width = String(tiles.length - 1).length;
  return line.replace(/[\d?]+/g, (name) => name.padStart(width)).replaceAll("/", "\n");
}

/**
 * As in "board=4,1,2/5,0,3&rules=multi". Its boards are one line each, as tilesAsText writes them.
 * @param {Request} request
 */
export function fragmentOf(request) {
  return Object.entries(request)
    .filter(([name, value]) => value !== DEFAULTS[/** @type {keyof Request} */ (name)])
    .map(([name, value]) => `${name}=${value.replaceAll(" ", ",").replaceAll("?", "%3F")}`)
    .join("&");
}

/**
 * A board alone is a fragment too, as in a report's address.
 * @param {string} fragment
 * @returns {{request: Request, fault?: string}}
 */
export function requestIn(fragment) {
  const parts = new URLSearchParams(fragment.includes("=") ? fragment : `board=${fragment}`);
  const { board, goal, rules } = { ...DEFAULTS, ...Object.fromEntries(parts) };
  const stray = [...parts.keys()].find(
    (name) => !Object.hasOwn(DEFAULTS, name) || parts.getAll(name).length > 1,
  );
  const fault = `the address cannot have “${stray}” there; it takes one each of board, goal and rules`;
  return { request: { board, goal, rules }, fault: stray === undefined ? undefined : fault };
}
