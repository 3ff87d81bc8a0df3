// Reads the common forms of a board of up to nine cells, for the report, which has no library to
// ask. Whatever could be read in two ways is refused.
import { counted } from "./dom.js";

const BLANK_WORDS = /^(none|null|-1|__)$/i;
const BLANK_MARKS = /^[x._*b-]$/i;

/**
 * Each row that the text marks off, as its words.
 * @param {string} text
 */
function rowsIn(text) {
  return text
    .normalize("NFKC")
    .replace(/,\s*(?=,)/g, ",0")
    .split(/[/;\n[\](){}]/)
    .map((row) => row.split(/[\s,|]+/).filter(Boolean))
    .filter((words) => words.length)
    .map((words) => words.map((word) => (BLANK_WORDS.test(word) ? "0" : word)));
}

/**
 * @param {string} text
 * @param {number} height
 * @param {number} width
 * @returns {number[]}
 * @throws {RangeError} with the reason
 */
export function readBoard(text, height, width) {
  const size = height * width;
  const rule = `a board here has each of 1 to ${size - 1} once, and 0 for the blank`;
  /** @param {string} fault */
  const refusal = (fault, remedy = rule) => new RangeError(`${fault}; ${remedy}`);

  let lines = rowsIn(text);
  const words = lines.flat();
  if (!words.length) throw refusal("there is no board");
  const stray = [...words.join("")].find((mark) => !/\d/.test(mark) && !BLANK_MARKS.test(mark));
  if (stray) throw refusal(`“${stray}” is not a tile`);

  // Tiles may run together only as whole rows, or as the whole board: "10" may be a typo.
  const run = words.find((word) => word.length > 1);
  if (run && words.some((word) => word.length === 1)) throw refusal(`there is no tile ${run}`);
  if (run) lines = words.map((word) => [...word]);

  const marks = lines.flat();
  if (marks.length !== size) throw refusal(`that is ${counted(marks.length, "cell")}, not ${size}`);
  if (lines.length > 1 && lines.some((line) => line.length !== width)) {
    const lengths = lines.map((line) => line.length).join(", ");
    throw refusal(`the rows have ${lengths} cells`, `a board here has ${height} rows of ${width}`);
  }

  let tiles = marks.map((mark) => Number(mark) || 0);
  if (!tiles.includes(0)) tiles = tiles.map((tile) => (tile === size ? 0 : tile));
  const missing = tiles.findIndex((_, tile) => !tiles.includes(tile));
  if (missing < 0) return tiles;
  const large = tiles.find((tile) => tile >= size);
  if (large) throw refusal(`there is no tile ${large}`);
  const twice = tiles.find((tile, cell) => tiles.indexOf(tile) !== cell);
  throw refusal(`${twice || "the blank"} is repeated and ${missing || "the blank"} is missing`);
}
