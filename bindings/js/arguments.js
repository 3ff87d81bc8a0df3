// Checks what the caller gave, and turns boards into text for the library's reader.
import { TilebaseError } from "./error.js";

/**
 * @param {string} name
 * @param {string} wanted
 * @param {unknown} given
 * @returns {never}
 */
export function refuse(name, wanted, given) {
  const shown = typeof given === "number" || given === null ? given : `of type ${typeof given}`;
  throw new TilebaseError("bad_input", `${name} must be ${wanted}, and is ${shown}`);
}

/**
 * @param {string} name
 * @param {unknown} text
 */
export function asText(name, text) {
  if (typeof text !== "string") refuse(name, "a string", text);
  if (!text.includes("\0")) return text;
  throw new TilebaseError("bad_input", `${name} has a NUL character; remove it`);
}

/**
 * @param {any} value
 * @returns {value is ArrayLike<any>}
 */
const isList = (value) => typeof value === "object" && Number.isInteger(value?.length);

/**
 * @param {string} name
 * @param {any} board
 * @returns {string}
 */
export function asBoard(name, board) {
  if (typeof board === "string") return asText(name, board);
  const cells = isList(board) ? board : board?.cells;
  if (!isList(cells)) refuse(name, "text, a list of cells or a list of rows", board);
  /** @param {unknown} cell */
  const word = (cell) =>
    cell === "?" || cell === "=" || (Number.isInteger(cell) && Number(cell) >= 0)
      ? cell
      : refuse(`each cell of ${name}`, 'a whole number from 0, "?" or "="', cell);
  /** @param {unknown} row */
  const line = (row) =>
    isList(row) ? Array.from(row, word).join(" ") : refuse(`each row of ${name}`, "a list", row);
  if (isList(cells[0])) return Array.from(cells, line).join("/");
  /** @param {number} at */
  const lock = (at) => (name === "goal" && board.locked?.includes(at) ? "=" : "");
  /** @param {number} at */
  const before = (at) => (at === 0 ? "" : at % board.cols === 0 ? "/" : " ");
  return Array.from(cells, (cell, at) => before(at) + lock(at) + word(cell)).join("");
}

/**
 * @param {number} most
 * @returns {(name: string, value: any) => number}
 */
const wholeNumber = (most) => (name, value) =>
  Number.isInteger(value) && value >= 0 && value <= most
    ? value
    : refuse(name, `a whole number from 0 to ${most}`, value);

/** @type {Record<string, (name: string, value: any) => unknown>} */
const OPTIONS = {
  shape: asText,
  goal: asBoard,
  lock: (name, value) =>
    typeof value === "string"
      ? asText(name, value)
      : isList(value) && Array.from(value).every(Number.isInteger)
        ? Array.from(value).join() || undefined
        : refuse(name, 'a list of tiles, or text such as "1-4"', value),
  rules: asText,
  moves: asText,
  depth: wholeNumber(2 ** 31 - 1),
  seed: wholeNumber(Number.MAX_SAFE_INTEGER),
  timeLimit: (name, value) =>
    typeof value === "number" && value >= 0 ? value : refuse(name, "seconds, or 0 for none", value),
  signal: (name, value) =>
    typeof value?.throwIfAborted === "function" ? value : refuse(name, "an AbortSignal", value),
  onProgress: (name, value) =>
    typeof value === "function" ? value : refuse(name, "a function", value),
};

/**
 * @param {unknown} options
 * @param {string[]} names those that the call takes
 * @returns {Record<string, any>}
 */
export function asOptions(options = {}, names) {
  if (typeof options !== "object" || options === null) refuse("the options", "an object", options);
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return Object.fromEntries(
    given.map(([name, value]) => {
      if (names.includes(name)) return [name, OPTIONS[name](name, value)];
      const message = `there is no option ${name} here; the options are ${names.join(", ")}`;
      throw new TilebaseError("bad_input", message);
    }),
  );
}
