// A board's tiles, to press. The buttons are the cells and never move, so the second click of a
// double-click lands on the blank, and a screen reader meets them row by row.
import { enable } from "./dom.js";
import { WALL, nameOfTile, stepOf, tileGoes } from "./moves.js";

/**
 * @import { Puzzle, Slide, Tiles } from "./moves.js"
 * @typedef {object} Look
 * @property {boolean} usable
 * @property {Slide} [slide] the move that a press makes
 * @property {boolean} [best]
 */

const MOST_DRAWN_SIDE = 20;
const SLIDE_MILLISECONDS = 150;
const SWIPE_PIXELS = 16;

/** @type {Record<string, string | undefined>} */
export const ARROWS = { ArrowLeft: "L", ArrowUp: "U", ArrowRight: "R", ArrowDown: "D" };

/** @param {Puzzle} puzzle */
export const isDrawn = ({ rows, columns }) => Math.max(rows, columns) <= MOST_DRAWN_SIDE;

export class Tray {
  /** @type {HTMLButtonElement[]} */
  cells = [];
  #root;
  #press;

  /**
   * @param {HTMLElement} root
   * @param {(cell: number) => void} press
   * @param {(cell: number, right: number, down: number) => void} swipe in cells
   */
  constructor(root, press, swipe) {
    this.#root = root;
    this.#press = press;
    /** @type {PointerEvent | undefined} */
    let began;
    root.addEventListener("pointerdown", (event) => (began = event.button ? undefined : event));
    // A touch that scrolls the page ends in this, and never in a pointerup or a click.
    addEventListener("pointercancel", () => (began = undefined));
    addEventListener("pointerup", ({ clientX, clientY }) => {
      const cell = this.cells.findIndex((button) => button === began?.target);
      const right = clientX - (began?.clientX ?? 0);
      const down = clientY - (began?.clientY ?? 0);
      const mayBeScroll = began?.pointerType === "touch" && Math.abs(down) > Math.abs(right);
      began = undefined;
      if (cell < 0 || mayBeScroll || Math.hypot(right, down) < SWIPE_PIXELS) return;
      const side = this.cells[cell].offsetWidth;
      swipe(cell, right / side, down / side);
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Tiles} tiles
   * @param {(cell: number) => Look} lookOf
   */
  draw(puzzle, tiles, lookOf) {
    this.#root.hidden = !isDrawn(puzzle);
    if (this.#root.hidden) return;
    const { rows, columns, goal, locked } = puzzle;
    this.#root.style.setProperty("--rows", String(rows));
    this.#root.style.setProperty("--columns", String(columns));
    while (this.cells.length < tiles.length) this.#addCell();
    for (const spare of this.cells.splice(tiles.length)) spare.remove();
    const named = new Set(goal.length ? goal : tiles);
    this.cells.forEach((button, cell) => {
      const tile = tiles[cell];
      const { usable, slide, best = false } = lookOf(cell);
      button.children[0].textContent = tile && tile !== WALL ? nameOfTile(tile) : "";
      button.dataset.tile = nameOfTile(tile);
      button.dataset.goes = slide ? tileGoes(slide) : "";
      button.classList.toggle("home", tile > 0 && goal[cell] === tile);
      button.classList.toggle("unnamed", tile < 0 || !named.has(tile));
      button.classList.toggle("best", best);
      button.classList.toggle("locked", locked.includes(cell));
      button.tabIndex = usable ? 0 : -1;
      enable(button, usable);
      const words = [
        { 0: "blank", [WALL]: "wall" }[tile] ?? nameOfTile(tile),
        locked.includes(cell) && "locked",
        `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`,
        slide && `slides ${tileGoes(slide)}`,
        best && "a best move",
      ];
      button.setAttribute("aria-label", words.filter(Boolean).join(", "));
    });
  }

  /**
   * Shows the tiles arriving, after a move that has been drawn.
   * @param {Puzzle} puzzle
   * @param {Tiles} tiles
   * @param {Slide} slide
   */
  animate({ columns }, tiles, slide) {
    if (this.#root.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const { down, right, count } = stepOf(slide);
    for (let back = 1; back <= count; back++) {
      const button = this.cells[tiles.indexOf(0) - back * (down * columns + right)];
      const side = button.offsetWidth;
      button.children[0].animate(
        { transform: [`translate(${right * side}px, ${down * side}px)`, "none"] },
        { duration: SLIDE_MILLISECONDS, easing: "ease-out" },
      );
    }
  }

  #addCell() {
    const cell = this.cells.length;
    const button = this.#root.appendChild(document.createElement("button"));
    button.type = "button";
    button.append(document.createElement("span"));
    button.addEventListener("click", () => this.#press(cell));
    this.cells.push(button);
  }
}
