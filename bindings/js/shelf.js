// The puzzles that a worker has open, and their tables, in a file system that lives in its memory.

/**
 * @typedef {import("./store.js").TableFile} TableFile
 * @typedef {{ shape?: string, goal?: string, lock?: string, rules?: string }} Subject
 */

// A table can take 130 MB as a file, and as much again once it is read.
const MOST_FOLDERS = 3;
const MOST_PUZZLES = 16; // of one folder

/** The tables of one key, and the puzzles that use them. */
export class Folder {
  static #count = 0;
  #path = `/tables-${Folder.#count++}`;
  /** @type {Map<string, number>} the oldest first */
  #puzzles = new Map();
  #library;
  #known;

  /**
   * @param {import("./library.js").Library} library
   * @param {TableFile[]} tables
   */
  constructor(library, tables) {
    this.#library = library;
    this.#known = new Set(tables.map(({ name }) => name));
    library.wasm.FS.mkdir(this.#path);
    for (const { name, bytes } of tables) {
      library.wasm.FS.writeFile(`${this.#path}/${name}`, bytes, { canOwn: true });
    }
  }

  /** @param {Subject} subject */
  puzzle({ shape, goal, lock, rules }) {
    const name = JSON.stringify([shape, goal, lock, rules]);
    let puzzle = this.#puzzles.get(name);
    if (puzzle === undefined) {
      puzzle = this.#library.ask("open_locked", shape, goal, lock, rules, this.#path);
      this.#library.call("set_progress", puzzle, this.#library.progress, undefined);
    }
    const dropped = use(this.#puzzles, name, puzzle, MOST_PUZZLES);
    if (dropped) this.#library.wasm._tilebase_close(dropped);
    return puzzle;
  }

  /**
   * Those that were made since the last time. An unfinished one has another ending.
   * @returns {TableFile[]}
   */
  newTables() {
    const names = this.#names().filter((name) => name.endsWith(".tlb") && !this.#known.has(name));
    for (const name of names) this.#known.add(name);
    const { FS } = this.#library.wasm;
    return names.map((name) => ({ name, bytes: FS.readFile(`${this.#path}/${name}`) }));
  }

  remove() {
    const { wasm } = this.#library;
    for (const puzzle of this.#puzzles.values()) wasm._tilebase_close(puzzle);
    for (const name of this.#names()) wasm.FS.unlink(`${this.#path}/${name}`);
    wasm.FS.rmdir(this.#path);
  }

  #names() {
    return this.#library.wasm.FS.readdir(this.#path).filter((name) => !/^\.\.?$/.test(name));
  }
}

/**
 * Makes an entry the newest. If there are then too many, it takes out the oldest, and returns it.
 * @template T
 * @param {Map<string, T>} map
 * @param {string} key
 * @param {T} value
 * @param {number} most
 */
function use(map, key, value, most) {
  map.delete(key);
  if (map.set(key, value).size <= most) return undefined;
  const [[oldestKey, oldest]] = map;
  map.delete(oldestKey);
  return oldest;
}

/** @type {Map<string, Folder>} */
const folders = new Map();

/**
 * @param {import("./library.js").Library} library
 * @param {string} key
 * @param {TableFile[]} [tables] for a new folder; without them, none is made
 */
export function folderFor(library, key, tables) {
  const folder = folders.get(key) ?? (tables && new Folder(library, tables));
  if (folder) use(folders, key, folder, MOST_FOLDERS)?.remove();
  return folder;
}
