// Moves on a board of any shape, under any rules.

/**
 * @typedef {ReadonlyArray<number>} Tiles row by row, with 0 for the blank, or ANY_TILE or WALL
 * @typedef {"single" | "multi" | "diagonal"} Rules
 * @typedef {"blank" | "tile" | "numbers"} Convention what a move is named for
 * @typedef {string} Slide the way the blank goes, and how far if more than one: "L", "UL", "R2"
 *
 * @typedef {object} Puzzle
 * @property {number} rows
 * @property {number} columns
 * @property {Rules} rules
 * @property {Tiles} goal
 * @property {ReadonlyArray<number>} locked the cells whose tiles may not move
 */

export const ANY_TILE = -1;
export const WALL = -2;

/** @type {Record<string, string>} */
const OPPOSITES = { L: "R", U: "D", R: "L", D: "U" };

/** @type {Record<string, string>} */
const WORDS = { L: "left", U: "up", R: "right", D: "down" };

/** @param {number} tile */
export const nameOfTile = (tile) => ({ [ANY_TILE]: "?", [WALL]: "=" })[tile] ?? String(tile);

/**
 * As in "4 1 2/5 0 3".
 * @param {Tiles} tiles
 * @param {number} columns
 */
export function tilesAsText(tiles, columns, gap = " ") {
  /** @param {number} cell */
  const gapBefore = (cell) => (cell % columns ? gap : cell ? "/" : "");
  return tiles.map((tile, cell) => gapBefore(cell) + nameOfTile(tile)).join("");
}

/** @param {Slide} slide */
export const reversed = (slide) => slide.replace(/[LURD]/g, (letter) => OPPOSITES[letter]);

/**
 * The way the tile goes: "left", or "up-left".
 * @param {Slide} slide
 */
export function tileGoes(slide) {
  return Array.from(reversed(slide).replace(/\d/g, ""), (letter) => WORDS[letter]).join("-");
}

/** @param {Slide} slide */
export function stepOf(slide) {
  return {
    down: Number(slide.includes("D")) - Number(slide.includes("U")),
    right: Number(slide.includes("R")) - Number(slide.includes("L")),
    count: Number(slide.replace(/\D/g, "") || 1),
  };
}

/**
 * Each legal move, by the cell that it takes the blank to. Of a line, the nearest comes first.
 * @param {Puzzle} puzzle
 * @param {Tiles} tiles
 */
export function legalSlides({ rows, columns, rules, locked }, tiles) {
  const blank = tiles.indexOf(0);
  const ways = ["L", "U", "R", "D", ...(rules === "diagonal" ? ["UL", "UR", "DR", "DL"] : [])];
  /** @type {Map<number, Slide>} */
  const slides = new Map();
  for (const way of ways) {
    const { down, right } = stepOf(way);
    for (let count = 1; count === 1 || rules === "multi"; count++) {
      const row = Math.floor(blank / columns) + count * down;
      const column = (blank % columns) + count * right;
      if (row < 0 || row >= rows || column < 0 || column >= columns) break;
      const cell = row * columns + column;
      if (tiles[cell] === WALL || locked.includes(cell)) break;
      slides.set(cell, count === 1 ? way : way + count);
    }
  }
  return slides;
}

/**
 * Makes a legal move in place, and gives the blank's new cell.
 * @param {Puzzle} puzzle
 * @param {number[]} tiles
 * @param {number} blank
 * @param {Slide} slide
 */
function shift({ columns }, tiles, blank, slide) {
  const { down, right, count } = stepOf(slide);
  const step = down * columns + right;
  for (let left = count; left > 0; left--, blank += step) tiles[blank] = tiles[blank + step];
  tiles[blank] = 0;
  return blank;
}

/**
 * @param {Puzzle} puzzle
 * @param {Tiles} tiles
 * @param {Slide} slide a legal one
 */
export function after(puzzle, tiles, slide) {
  const next = tiles.slice();
  shift(puzzle, next, tiles.indexOf(0), slide);
  return next;
}

/**
 * Each move as `tilebase-lookup --moves` writes it, with the space that it needs before it.
 * @param {Puzzle} puzzle
 * @param {Tiles} start
 * @param {Slide[]} path
 * @param {Convention} convention
 */
export function spelled(puzzle, start, path, convention) {
  const gap = puzzle.rules === "single" && convention !== "numbers" ? "" : " ";
  const tiles = start.slice();
  let blank = tiles.indexOf(0);
  /** @param {Slide} slide */
  const farthestTile = (slide) => {
    const { down, right } = stepOf(slide);
    blank = shift(puzzle, tiles, blank, slide);
    return String(tiles[blank - down * puzzle.columns - right]);
  };
  const name = { blank: String, tile: reversed, numbers: farthestTile }[convention];
  return path.map((slide, at) => (at ? gap : "") + name(slide));
}
