// A dialog in which to exchange tiles, and to place walls and locks.
import { element, onPress, write } from "./dom.js";
import { ANY_TILE, WALL, nameOfTile, stepOf } from "./moves.js";
import { ARROWS, Tray } from "./tray.js";

/**
 * @import { Puzzle, Tiles } from "./moves.js"
 * @typedef {{tiles: number[], goal: number[], locked: number[]}} Arrangement
 */

const TOOLS = { board: ["exchange", "wall", "lock"], goal: ["exchange", "any"] };

/** @type {Record<string, string>} */
const HELP = {
  exchange: "Press two cells to exchange their tiles.",
  wall: "Press a tile to put a wall in its place, or a wall to take it away.",
  lock: "Press a tile that is home to lock it there, and again to free it.",
  any: "Press each cell where any tile will do.",
};

export class Arranger {
  #dialog = element("arranger", HTMLDialogElement);
  #tray = new Tray(element("arranged"), this.#press.bind(this), this.#drag.bind(this));
  #buttons = element("tools").querySelectorAll("button");
  #tool = "exchange";
  #size = { rows: 0, columns: 0 };
  /** @type {Arrangement} when the goal is arranged, `tiles` is that too */
  #made = { tiles: [], goal: [], locked: [] };
  #goalIsNamed = false;
  /** @type {number | undefined} */
  #held;

  constructor() {
    element("arranged").addEventListener("keydown", (event) => {
      const { right, down } = stepOf(ARROWS[event.key] ?? "");
      if (!right && !down) return;
      event.preventDefault();
      const focused = this.#tray.cells.findIndex((cell) => cell === event.target);
      this.#tray.cells[this.#cellFrom(focused, right, down) ?? focused].focus();
    });
    for (const button of this.#buttons) onPress(button, () => this.#take(button.value));
  }

  /**
   * Resolves to nothing if the visitor cancels.
   * @param {"board" | "goal"} what
   * @param {Puzzle} puzzle
   * @param {Tiles} tiles
   * @param {boolean} goalIsNamed
   * @returns {Promise<Arrangement | undefined>}
   */
  arrange(what, puzzle, tiles, goalIsNamed) {
    const goal = [...puzzle.goal];
    this.#made = { tiles: what === "goal" ? goal : [...tiles], goal, locked: [...puzzle.locked] };
    this.#size = puzzle;
    this.#goalIsNamed = goalIsNamed;
    write("arranger-title", `Arrange the ${what}`);
    for (const button of this.#buttons) button.hidden = !TOOLS[what].includes(button.value);
    this.#take("exchange");
    this.#dialog.returnValue = "";
    this.#dialog.showModal();
    this.#tray.cells[0].focus();
    return new Promise((resolve) => {
      this.#dialog.onclose = () => resolve(this.#dialog.returnValue ? this.#made : undefined);
    });
  }

  /** @param {string} tool */
  #take(tool) {
    this.#tool = tool;
    this.#held = undefined;
    this.#draw();
  }

  /**
   * @param {number} cell
   * @param {number} right
   * @param {number} down
   */
  #cellFrom(cell, right, down) {
    const { rows, columns } = this.#size;
    const row = Math.floor(cell / columns) + Math.round(down);
    const column = (cell % columns) + Math.round(right);
    if (row >= 0 && row < rows && column >= 0 && column < columns) return row * columns + column;
  }

  /**
   * Whether the tool in hand can work on it.
   * @param {number} cell
   */
  #isUsable(cell) {
    const { tiles, goal, locked } = this.#made;
    const tile = tiles[cell];
    if (this.#tool === "lock") return tile > 0 && (!goal.length || goal[cell] === tile);
    return !locked.includes(cell) && tile !== (this.#tool === "wall" ? 0 : WALL);
  }

  /** @param {number} cell */
  #press(cell) {
    if (!this.#isUsable(cell)) return;
    const [{ tiles, locked }, held] = [this.#made, this.#held];
    if (this.#tool === "exchange") {
      if (held !== undefined) [tiles[held], tiles[cell]] = [tiles[cell], tiles[held]];
      this.#held = held === undefined ? cell : undefined;
    } else if (this.#tool === "lock") {
      if (locked.includes(cell)) locked.splice(locked.indexOf(cell), 1);
      else locked.push(cell);
    } else if (this.#tool === "wall") {
      this.#toggleWall(cell);
    } else {
      tiles[cell] = ANY_TILE;
    }
    this.#draw();
  }

  /**
   * The goal loses or gains the same tile. A named one is for the library to lay out again.
   * @param {number} cell
   */
  #toggleWall(cell) {
    if (this.#goalIsNamed) this.#made.goal = [];
    const { tiles, goal } = this.#made;
    const tile = tiles[cell];
    const lowestUnused = tiles.findIndex((_, number) => !tiles.includes(number));
    tiles[cell] = tile === WALL ? lowestUnused : WALL;
    if (!goal.length) return;
    const home = goal.indexOf(goal.includes(tile) ? tile : ANY_TILE);
    if (tile !== WALL) goal[home] = goal[cell];
    goal[cell] = tiles[cell];
  }

  /**
   * @param {number} cell
   * @param {number} right
   * @param {number} down
   */
  #drag(cell, right, down) {
    const target = this.#cellFrom(cell, right, down) ?? cell;
    if (this.#tool !== "exchange" || target === cell) return;
    if (!this.#isUsable(cell) || !this.#isUsable(target)) return;
    this.#held = cell;
    this.#press(target);
  }

  #draw() {
    const { tiles, goal, locked } = this.#made;
    /** @type {Puzzle} */
    const puzzle = { ...this.#size, rules: "single", goal, locked };
    this.#tray.draw(puzzle, tiles, (cell) => ({ usable: this.#isUsable(cell) }));
    this.#tray.cells.forEach((button, cell) => {
      button.setAttribute("aria-pressed", String(cell === this.#held));
    });
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", String(button.value === this.#tool));
    }
    const held = this.#held === undefined ? undefined : tiles[this.#held];
    write(
      "arranger-help",
      held === undefined
        ? HELP[this.#tool]
        : `Now press the cell where ${held ? nameOfTile(held) : "the blank"} should go.`,
    );
  }
}
