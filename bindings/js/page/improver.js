// Shortens a solution that the visitor pastes.
import {
  clearProblems,
  copyOnPress,
  counted,
  element,
  showProblem,
  takeBoards,
  write,
} from "./dom.js";
import { reasonOf } from "./faults.js";
import { tilesAsText } from "./moves.js";
import { MEANINGS, chosenConvention } from "./solution.js";
import { adviceFrom } from "./solver.js";

/**
 * @import { Improvement, Stretch } from "../index.js"
 * @import { Convention } from "./moves.js"
 * @import { Player } from "./player.js"
 * @import { Reading } from "./question.js"
 */

const SECONDS = 3;

/** @param {Stretch} stretch */
const stretchInWords = ({ first, last, length }) =>
  `Moves ${first} to ${last} can be ${length ? `done in ${length}` : "left out"}.`;

/** @param {Improvement} better */
function gainInWords({ givenLength, length, optimal }) {
  const yours = `Your ${counted(givenLength, "move")}`;
  if (length < givenLength)
    return `${yours} can be done in ${length}${optimal ? ", the fewest possible" : ""}.`;
  return optimal ? `${yours}: no path is shorter.` : `${yours}: no shorter path was found.`;
}

export class Improver {
  #player;
  #field = element("answer", HTMLTextAreaElement);
  #newest = new AbortController();

  /**
   * @param {Player} player
   * @param {() => Promise<Reading | undefined>} readQuestion which shows any fault itself
   */
  constructor(player, readQuestion) {
    this.#player = player;
    takeBoards(this.#field);
    this.#field.addEventListener("input", () => this.clear());
    element("improving").addEventListener("submit", async (event) => {
      event.preventDefault();
      const reading = await readQuestion();
      if (reading) this.#improve(reading);
    });
    copyOnPress(
      element("copy-improved"),
      () => element("improved").textContent ?? "",
      () => (getSelection()?.selectAllChildren(element("improved")), "Selected"),
    );
  }

  /** Takes away the result, and leaves the visitor's moves. */
  clear() {
    this.#newest.abort();
    write("gain", "");
    element("improvement").hidden = true;
  }

  /** @param {Reading} reading */
  async #improve({ puzzle, start, solver }) {
    this.clear();
    clearProblems();
    const { signal } = (this.#newest = new AbortController());
    const [board, answer] = [tilesAsText(start, puzzle.columns), this.#field.value];
    /** @param {"blank" | "tile"} moves */
    const improveAs = async (moves) => ({
      moves,
      better: await solver.improve(board, answer, { moves, timeLimit: SECONDS, signal }),
    });
    write("gain", "Looking for a shorter path…");
    this.#player.stopSearch(); // or this would wait its turn
    let advice;
    try {
      // Letters are read as the page writes them, and the other way if only that solves the board.
      const isTile = chosenConvention() === "tile";
      const { moves, better } = await improveAs(isTile ? "tile" : "blank").catch((error) =>
        improveAs(isTile ? "blank" : "tile").catch(() => Promise.reject(error)),
      );
      if (signal.aborted) return;
      this.#show(better, /^[\d\s,]+$/.test(answer) && better.written.numbers ? "numbers" : moves);
      advice = adviceFrom(better);
    } catch (error) {
      if (signal.aborted) return;
      write("gain", "");
      showProblem(reasonOf(error), this.#field);
    }
    this.#player.resumeSearch(advice);
  }

  /**
   * @param {Improvement} better
   * @param {Convention} convention
   */
  #show(better, convention) {
    write("gain", gainInWords(better));
    element("improvement").hidden = !better.replaced.length;
    element("replaced").replaceChildren(
      ...better.replaced.map((stretch) =>
        Object.assign(document.createElement("li"), { textContent: stretchInWords(stretch) }),
      ),
    );
    write("improved", better.written[convention] ?? "");
    write("improved-meaning", MEANINGS[convention]);
  }
}
