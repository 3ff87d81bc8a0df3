// The moves written out, to read and to copy.
import { copyOnPress, element, enable, onPress, preference, write } from "./dom.js";
import { ANY_TILE, WALL, spelled } from "./moves.js";

/**
 * @import { Convention, Puzzle, Slide, Tiles } from "./moves.js"
 * @typedef {object} Line the moves of a game, from its start
 * @property {Puzzle} puzzle
 * @property {Tiles} start
 * @property {Slide[]} made
 * @property {Slide[]} ahead
 */

/** @type {Record<Convention, string>} */
export const MEANINGS = {
  blank: "Letters are the way the blank goes.",
  tile: "Letters are the way the tile goes.",
  numbers: "Numbers are the tiles to press.",
};

/** @returns {Convention} */
export function chosenConvention() {
  const name = preference("convention");
  return name === "tile" || name === "numbers" ? name : "blank";
}

export class Solution {
  #chosen = chosenConvention();
  /** @type {Line | undefined} */
  #line;
  #text = element("moves");
  #buttons = element("conventions").querySelectorAll("button");

  constructor() {
    for (const button of this.#buttons) {
      onPress(button, () => {
        this.#chosen = /** @type {Convention} */ (button.value);
        preference("convention", this.#chosen);
        this.#draw();
      });
    }
    copyOnPress(
      element("copy"),
      () => this.#text.textContent ?? "",
      () => (getSelection()?.selectAllChildren(this.#text), "Selected"),
    );
  }

  /**
   * @param {string} title
   * @param {string} otherwise what stands in place of no moves
   * @param {Line} [line]
   */
  show(title, otherwise, line) {
    write("solution-title", title);
    write("no-moves", otherwise);
    const old = this.#line;
    this.#line = line && { ...line, made: line.made.slice() };
    // A search's progress must not undo a selection that the visitor is making.
    const isSame = line && line.ahead === old?.ahead && line.made.join() === old.made.join();
    if (!isSame) this.#draw();
  }

  #draw() {
    const line = this.#line;
    const start = line?.start ?? [];
    const tiles = start.filter((tile) => tile !== WALL);
    const numbersTell = new Set(tiles).size === tiles.length && !tiles.includes(ANY_TILE);
    const convention = this.#chosen === "numbers" && !numbersTell ? "blank" : this.#chosen;
    for (const button of this.#buttons) {
      button.setAttribute("aria-pressed", String(button.value === convention));
      enable(button, button.value !== "numbers" || numbersTell);
    }
    const lines = line?.puzzle.rules === "multi" && convention !== "numbers";
    write("meaning", MEANINGS[convention] + (lines ? " R2 slides two tiles at once." : ""));

    const names = line ? spelled(line.puzzle, start, line.made.concat(line.ahead), convention) : [];
    enable(element("copy"), names.length);
    this.#text.replaceChildren();
    if (!line || !names.length) return;
    const made = document.createElement("span");
    made.textContent = names.slice(0, line.made.length).join("");
    const [next = "", ...rest] = names.slice(line.made.length);
    const mark = document.createElement("mark");
    mark.textContent = next.trim();
    this.#text.append(made, next.startsWith(" ") ? " " : "", mark, rest.join(""));
    // Only the box scrolls; scrollIntoView would take the page away from the board.
    this.#text.scrollTop = mark.offsetTop - (this.#text.clientHeight - mark.offsetHeight) / 2;
  }
}
