// tilebase.h from JavaScript: calls into the WebAssembly, and its structs as objects. In wasm32 every
// field of those takes four bytes.
import { TilebaseError } from "./error.js";
import instantiate from "./tilebase.js";

/** @typedef {import("./index.js").Progress} Progress */

/** @type {import("./index.js").ErrorCode[]} by status, from 1 */
const CODES = [
  "bad_input",
  "ambiguous",
  "past_limit",
  "bad_table",
  "no_room",
  "failed_io",
  "out_of_time",
  "cancelled",
  "internal",
];
const ERROR_BYTES = 1024;
const MOVE_BYTES = 16;
const STRETCH_BYTES = 12;
const ANY_TILE = 0xfffe;
const WALL = 0x8000;
export const NONE = -1;

/** @param {number} tile */
const cellOf = (tile) => (tile === ANY_TILE ? "?" : tile === WALL ? "=" : tile);

/** @param {number} figure */
export const orNull = (figure) => (figure === NONE ? null : figure);

/**
 * @param {import("./index.js").ErrorCode} code
 * @param {string} fields as wasm/wording.cpp joins them
 */
function errorOf(code, fields) {
  const [message, reason, ...choices] = fields.split("\x1f");
  /** @type {Record<string, string>} */
  const options = {};
  for (let at = 0; at + 1 < choices.length; at += 2) options[choices[at]] = choices[at + 1];
  return new TilebaseError(code, message, { reason, options });
}

/** @param {string} base64 of gzipped bytes */
function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

export class Library {
  /**
   * @param {string} packedWasm
   * @param {(progress: Progress) => void} onProgress
   */
  static async start(packedWasm, onProgress) {
    const wasmBinary = await unpacked(packedWasm);
    // With a name for the file that it is not going to load, Emscripten asks for no address.
    const wasm = await instantiate({ wasmBinary, locateFile: (name) => name }).catch((error) => {
      const needs = "it needs SIMD and exceptions, and a Content-Security-Policy must allow";
      const message = `the WebAssembly did not start (${error}); ${needs} 'wasm-unsafe-eval'`;
      throw new TilebaseError("internal", message);
    });
    return new Library(wasm, onProgress);
  }

  /**
   * @param {import("./tilebase.js").Module} wasm
   * @param {(progress: Progress) => void} onProgress
   */
  constructor(wasm, onProgress) {
    this.wasm = wasm;
    this.error = wasm._malloc(ERROR_BYTES);
    this.out = wasm._malloc(8);
    this.progress = wasm.addFunction((_user, phase, value) => {
      onProgress(
        phase === 0 ? { phase: "tables", fraction: value } : { phase: "search", lowerBound: value },
      );
    }, "viid");
  }

  /**
   * Calls a function whose last argument is for an error.
   * @param {string} name
   * @param {(string | number | bigint | undefined)[]} values undefined is NULL
   */
  call(name, ...values) {
    /** @type {number[]} */
    const copies = [];
    /** @param {string} text */
    const copy = (text) => {
      const bytes = new TextEncoder().encode(`${text}\0`);
      const at = this.wasm._malloc(bytes.length);
      if (at === 0) throw new TilebaseError("no_room", "out of memory; give a shorter text");
      copies.push(at);
      this.wasm.HEAPU8.set(bytes, at);
      return at;
    };
    try {
      const raw = values.map((value) => (typeof value === "string" ? copy(value) : (value ?? 0)));
      const status = this.wasm[`_tilebase_${name}`](...raw, this.error);
      if (status !== 0) throw errorOf(CODES[status - 1], this.text(this.error));
    } finally {
      for (const at of copies) this.wasm._free(at);
    }
  }

  /**
   * The same for one that gives a number or a pointer, through the argument before that.
   * @param {string} name
   * @param {(string | number | bigint | undefined)[]} values
   */
  ask(name, ...values) {
    this.call(name, ...values, this.out);
    return this.fields(this.out, 1)[0];
  }

  /**
   * @param {number} puzzle
   * @param {string} board
   * @returns {number | null | import("./index.js").OutOfReach}
   */
  distanceOrBounds(puzzle, board) {
    this.call("bound", puzzle, board, this.out, this.out + 4);
    const [lowerBound, upper] = this.fields(this.out, 2);
    return lowerBound === upper ? orNull(upper) : { lowerBound, upperBound: upper < 0 ? null : upper };
  }

  /**
   * Reads a result, and frees it.
   * @template T
   * @param {number} result
   * @param {(this: Library, at: number) => T} read
   */
  take(result, read) {
    const value = read.call(this, result);
    this.wasm._tilebase_free(result);
    return value;
  }

  /**
   * @param {number} at
   * @param {number} count
   */
  fields(at, count) {
    return [...this.wasm.HEAP32.subarray(at / 4, at / 4 + count)];
  }

  /** @param {number} at */
  text(at) {
    return this.wasm.UTF8ToString(at);
  }

  /** @param {number} at */
  textOrNull(at) {
    return at === 0 ? null : this.text(at);
  }

  /**
   * @param {number} at
   * @returns {import("./index.js").Board}
   */
  board(at) {
    const [rows, cols, cells, text, locks] = this.fields(at, 5);
    const tiles = this.wasm.HEAPU16.subarray(cells / 2, cells / 2 + rows * cols);
    const board = { rows, cols, cells: Array.from(tiles, cellOf), text: this.text(text) };
    const locked = [...tiles.keys()].filter((cell) => this.wasm.HEAPU8[locks + cell]);
    return locked.length ? { ...board, locked } : board;
  }

  /**
   * @param {number} at
   * @returns {import("./index.js").Question}
   */
  question(at) {
    const [board, goal, rules, why] = this.fields(at, 4);
    return {
      board: this.board(board),
      goal: this.board(goal),
      rules: /** @type {import("./index.js").Rules} */ (this.text(rules)),
      solvable: why === 0,
      reason: this.textOrNull(why),
    };
  }

  /**
   * @param {number} length
   * @param {number} first
   * @returns {import("./index.js").Move[]}
   */
  #moveArray(length, first) {
    return Array.from({ length }, (_, index) => {
      const at = first + index * MOVE_BYTES;
      const [cell, tile] = this.fields(at, 2);
      return { cell, tile: cellOf(tile), blankGoes: this.text(at + 8), tileGoes: this.text(at + 12) };
    });
  }

  /** @param {number} at */
  moves(at) {
    const [count, first] = this.fields(at, 2);
    return this.#moveArray(count, first);
  }

  /**
   * @param {number} at
   * @returns {import("./index.js").Solution}
   */
  path(at) {
    const [length, lowerBound, moves, blank, tile, numbers, why] = this.fields(at, 7);
    if (why !== 0) return { solvable: false, reason: this.text(why) };
    return {
      solvable: true,
      length,
      optimal: length === lowerBound,
      lowerBound,
      moves: this.#moveArray(length, moves),
      written: {
        blank: this.text(blank),
        tile: this.text(tile),
        numbers: this.textOrNull(numbers),
      },
    };
  }

  /**
   * @param {number} at
   * @returns {import("./index.js").Improvement}
   */
  improvement(at) {
    const [path, givenLength, count, stretches] = this.fields(at, 4);
    const replaced = Array.from({ length: count }, (_, index) => {
      const [first, last, length] = this.fields(stretches + index * STRETCH_BYTES, 3);
      return { first, last, length };
    });
    return { .../** @type {import("./index.js").Solved} */ (this.path(path)), givenLength, replaced };
  }

  /**
   * @param {number} at
   * @returns {import("./index.js").Grade}
   */
  grade(at) {
    const [verdict, explanation, distance, length, step, graded, moves, shorter] = this.fields(at, 8);
    return {
      verdict: /** @type {import("./index.js").Grade["verdict"]} */ (this.text(verdict)),
      distance: orNull(distance),
      length: orNull(length),
      step: orNull(step),
      explanation: this.text(explanation),
      graded: this.text(graded),
      moves: /** @type {import("./index.js").Grade["moves"]} */ (this.textOrNull(moves)),
      shorter: this.textOrNull(shorter),
    };
  }
}
