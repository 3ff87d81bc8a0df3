// A dialog in which to put the tiles where one likes, by exchanging two at a time.
import { element, enable, onPress, write } from "./dom.js";
import { ANY_TILE, nameOfTile, stepOf } from "./moves.js";
import { ARROWS, Tray } from "./tray.js";

/** @import { Puzzle, Tiles } from "./moves.js" */

export class Arranger {
  #dialog = element("arranger", HTMLDialogElement);
  #tray = new Tray(element("arranged"), this.#press.bind(this), this.#drag.bind(this));
  /** @type {Puzzle} */
  #puzzle = { rows: 0, columns: 0, rules: "single", goal: [] };
  /** @type {number[]} */
  #tiles = [];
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
    onPress(element("any-tile"), () => {
      if (this.#held !== undefined) this.#tiles[this.#held] = ANY_TILE;
      this.#held = undefined;
      this.#draw();
    });
  }

  /**
   * Resolves to the new tiles, or to nothing if the visitor cancels.
   * @param {"board" | "goal"} what
   * @param {Puzzle} puzzle
   * @param {Tiles} tiles
   * @returns {Promise<Tiles | undefined>}
   */
  arrange(what, puzzle, tiles) {
    this.#tiles = tiles.slice();
    this.#puzzle = what === "goal" ? { ...puzzle, goal: this.#tiles } : puzzle;
    this.#held = undefined;
    write("arranger-title", `Arrange the ${what}`);
    element("any-tile").hidden = what !== "goal";
    this.#draw();
    this.#dialog.returnValue = "";
    this.#dialog.showModal();
    return new Promise((resolve) => {
      this.#dialog.onclose = () => resolve(this.#dialog.returnValue ? this.#tiles : undefined);
    });
  }

  /**
   * @param {number} cell
   * @param {number} right
   * @param {number} down
   */
  #cellFrom(cell, right, down) {
    const { rows, columns } = this.#puzzle;
    const row = Math.floor(cell / columns) + Math.round(down);
    const column = (cell % columns) + Math.round(right);
    if (row >= 0 && row < rows && column >= 0 && column < columns) return row * columns + column;
  }

  /** @param {number} cell */
  #press(cell) {
    const [tiles, held] = [this.#tiles, this.#held];
    if (held !== undefined) [tiles[held], tiles[cell]] = [tiles[cell], tiles[held]];
    this.#held = held === undefined ? cell : undefined;
    this.#draw();
  }

  /**
   * @param {number} cell
   * @param {number} right
   * @param {number} down
   */
  #drag(cell, right, down) {
    const target = this.#cellFrom(cell, right, down) ?? cell;
    if (target === cell) return;
    this.#held = cell;
    this.#press(target);
  }

  #draw() {
    this.#tray.draw(this.#puzzle, this.#tiles, () => ({ usable: true }));
    this.#tray.cells.forEach((button, cell) => {
      button.setAttribute("aria-pressed", String(cell === this.#held));
    });
    enable(element("any-tile"), this.#held !== undefined);
    const held = this.#held === undefined ? undefined : this.#tiles[this.#held];
    write(
      "arranger-help",
      held === undefined
        ? "Press two cells to exchange their tiles."
        : `Now press the cell where ${held ? nameOfTile(held) : "the blank"} should go.`,
    );
  }
}
