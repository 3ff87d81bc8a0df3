// Reads a board for the report, which has no library to ask: the numbers in the text, in order.
import { counted } from "./dom.js";

// What may stand for the blank where a number is missing: a mark, or an empty cell.
const BLANK_SIGNS = [/[x_*b]+/gi, /\./g, /-/g, /(?<=^|[,\t]) *(?=[,\t])|(?<=\t) *$/gm];

/**
 * The text with nothing in it that could be taken for a tile, as in "dtype=int64" or "2.0".
 * @param {string} text
 */
const withoutNoise = (text) =>
  text
    .normalize("NFKC")
    .replace(/none|null|nan|(?<!\w)-1(?!\d)/gi, "0")
    .replace(/\b[a-z]{2,}\d*/gi, "")
    .replace(/(?<=\d)\.0*(?=[\s,\]]|$)/g, "");

/**
 * Each row that the text marks off, as its numbers. Tiles may run together only if all do, since
 * "10" among single digits may be a typo.
 * @param {string} text
 * @param {number} largest
 */
function rowsIn(text, largest) {
  const lines = text.split(/[/;\n\])}]/).map((line) => line.match(/\d+|=(?!\d)/g) ?? []);
  const words = lines.flat().filter((word) => word !== "=");
  const runTogether = largest < 10 && (words.every((word) => word[1]) || /\d=|=\d/.test(text));
  return lines
    .map((line) => (runTogether ? [...line.join("")] : line))
    .filter((line) => line.some((word) => word !== "="));
}

/**
 * @param {string} text
 * @param {ReadonlyArray<number>} home the goal, whose walls are negative
 * @param {number} width
 * @returns {number[]} with the goal's walls
 * @throws {RangeError} with the reason
 */
export function readBoard(text, home, width) {
  const wanted = home.filter((tile) => tile >= 0);
  const largest = Math.max(...wanted);
  const each = largest < wanted.length ? `1 to ${largest}` : wanted.filter(Boolean).join(", ");
  const rule = `a board here has each of ${each} once, and 0 for the blank`;
  /** @param {string} fault */
  const refusal = (fault, remedy = rule) => new RangeError(`${fault}; ${remedy}`);
  /** @param {string} some */
  const numbersIn = (some) => rowsIn(some, largest).flat().map(Number).filter(Number.isFinite);

  let plain = withoutNoise(text);
  const count = numbersIn(plain).length;
  if (!/\d/.test(plain)) throw refusal("there is no board");
  if (count !== wanted.length) {
    const marked = BLANK_SIGNS.filter((sign) => plain.match(sign)?.length === 1)
      .map((sign) => plain.replace(sign, "0"))
      .filter((some) => numbersIn(some).length === wanted.length);
    if (marked.length !== 1)
      throw refusal(`that is ${counted(count, "number")}, not ${wanted.length}`);
    [plain] = marked;
  }

  let tiles = numbersIn(plain);
  if (!tiles.includes(0)) tiles = tiles.map((tile) => (tile === largest + 1 ? 0 : tile));
  const missing = wanted.find((tile) => !tiles.includes(tile));
  const stray = tiles.find((tile) => !wanted.includes(tile));
  if (stray) throw refusal(`there is no tile ${stray}`);
  if (missing !== undefined) {
    const twice = tiles.find((tile, cell) => tiles.indexOf(tile) !== cell);
    throw refusal(`${twice || "the blank"} is repeated and ${missing || "the blank"} is missing`);
  }

  // The same numbers in other rows, or round other walls, are another puzzle's board.
  const lines = rowsIn(plain, largest);
  const words = lines.flat();
  if (words.includes("=") && home.some((tile, cell) => tile < 0 !== (words[cell] === "="))) {
    throw refusal("its walls are not the goal's", "a board here has the same walls");
  }
  const widths = lines.map((line) => line.length);
  if (words.length === home.length && lines.length > 1 && widths.some((one) => one !== width)) {
    const shape = `a board here has ${home.length / width} rows of ${width}`;
    throw refusal(`the rows have ${widths.join(", ")} cells`, shape);
  }
  return home.map((tile) => (tile < 0 ? tile : Number(tiles.shift())));
}
