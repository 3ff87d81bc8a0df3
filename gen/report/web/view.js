// Puts the state of a game into player.html and solution.html: its tiles, words and buttons.
import { counted, element, enable, write } from "./dom.js";
import { legalSlides, nameOfTile, tileGoes } from "./moves.js";
import { Solution } from "./solution.js";
import { isDrawn } from "./tray.js";

/**
 * @import { Puzzle, Slide, Tiles } from "./moves.js"
 * @import { Tray } from "./tray.js"
 *
 * @typedef {object} Advice what is known of one board
 * @property {Slide[] | null} path null if it cannot reach the goal
 * @property {number} lowerBound no path is shorter
 * @property {Slide[]} [best] every move that starts a shortest path
 * @property {string} [reason] why it has no path
 * @property {string} [gist] the same, in a few words
 *
 * @typedef {object} Search
 * @property {boolean} shown whether it has been long enough to show
 * @property {string} words
 * @property {number} [fraction]
 *
 * @typedef {object} State
 * @property {Puzzle} puzzle
 * @property {Tiles} start
 * @property {Slide[]} slides those made since the start
 * @property {Tiles} tiles
 * @property {number | undefined} fewest the start's distance
 * @property {Advice | undefined} advice
 * @property {Search | undefined} search
 * @property {string} failure
 * @property {boolean} isPlaying
 */

const HOW_TO_PLAY = "Press a tile or an arrow key. Blue is home.";

/** @param {Advice} [advice] */
export const provenDistance = (advice) =>
  advice && advice.path?.length === advice.lowerBound ? advice.lowerBound : undefined;

/** @param {Advice} [advice] */
const isSettled = (advice) => advice?.path === null || provenDistance(advice) !== undefined;

const wantsHints = () => element("hints", HTMLInputElement).checked;

/**
 * @param {State} state
 * @param {number} left
 */
function scoreInWords({ slides, fewest }, left) {
  if (!slides.length) return left ? "Proven: no path is shorter" : "This is the goal";
  const made = counted(slides.length, "move");
  if (fewest === undefined) return left ? `${made} made` : `Solved in ${made}`;
  const wasted = slides.length + left - fewest;
  if (left) return `${made} made; ${wasted ? `a detour of ${wasted}` : "on a shortest path"}`;
  return `Solved in ${made}, ${wasted ? `${wasted} more than needed` : "the fewest possible"}`;
}

/**
 * @param {State} state
 * @returns {[figure: string, verdict: string, status: string]}
 */
function readoutOf(state) {
  const { advice, search, failure } = state;
  const working = search?.shown ? `${search.words}…` : "";
  if (!advice && failure) return ["?", "The solver failed", failure];
  if (!advice)
    return working ? ["?", "Solving", working] : ["?", "Stopped", "No path was found yet"];
  if (!advice.path) return ["∞", "No solution", advice.gist ?? "This board cannot reach the goal"];
  const left = advice.path.length;
  const [figure, unit] = counted(left, "move").split(" ");
  if (isSettled(advice)) return [figure, `${unit} from the goal`, scoreInWords(state, left)];
  const bound = `At least ${advice.lowerBound.toLocaleString("en")} are needed`;
  return [figure, `${unit}, not proven shortest`, working || failure || bound];
}

/** @param {State} state */
function nextInWords({ puzzle, tiles, advice }) {
  const next =
    wantsHints() &&
    [...legalSlides(puzzle, tiles)].find(([, slide]) => slide === advice?.path?.[0]);
  if (!next) return "";
  const [cell, slide] = next;
  return `${isSettled(advice) ? "Best next" : "Next"}: slide ${nameOfTile(tiles[cell])} ${tileGoes(slide)}`;
}

/**
 * @param {string} figure
 * @param {string} verdict
 * @param {string} status
 * @param {State} [state]
 */
function drawReadout(figure, verdict, status, state) {
  const next = state ? nextInWords(state) : "";
  write("distance", figure);
  write("verdict", verdict);
  write("status", status);
  write("next", next);
  element("distance").classList.toggle("long", figure.length > 3);
  // A screen reader could not keep up with each step, or with each sign of progress.
  if (state?.isPlaying) return;
  const isProgress = state?.search && !isSettled(state.advice);
  const sentences = [
    state?.advice?.path ? `${figure} ${verdict}` : verdict,
    !isProgress && status,
    next,
  ];
  write("spoken", sentences.filter(Boolean).join(". "));
}

/** @param {State} [state] */
function drawSearch(state) {
  const isOpen = state && !isSettled(state.advice);
  const search = isOpen && state.search?.shown ? state.search : undefined;
  element("search").hidden = !isOpen || state.search?.shown === false;
  write("search", search ? "Stop" : state?.advice ? "Search longer" : "Try again");
  const progress = element("progress", HTMLProgressElement);
  progress.hidden = !search;
  if (search?.fraction === undefined) progress.removeAttribute("value");
  else progress.value = search.fraction;
}

export class View {
  #tray;
  #playLabel;
  #solution = new Solution();
  /** @type {Tiles | undefined} */
  #start;

  /**
   * @param {Tray} tray
   * @param {string} playLabel
   */
  constructor(tray, playLabel) {
    this.#tray = tray;
    this.#playLabel = playLabel;
  }

  /** @param {State} state */
  draw(state) {
    const { puzzle, tiles, advice, search } = state;
    const legal = legalSlides(puzzle, tiles);
    const best = (wantsHints() && (advice?.best ?? advice?.path?.slice(0, 1))) || [];
    this.#tray.draw(puzzle, tiles, (cell) => {
      const slide = legal.get(cell);
      return { usable: Boolean(slide), slide, best: best.includes(slide ?? "") };
    });
    this.#drawControls(state);
    const isNewGame = state.start !== this.#start;
    this.#start = state.start;
    // After a move the last figures may stay for a moment, but not those of another game.
    if (!advice && search?.shown === false) {
      if (!isNewGame) return;
      drawReadout("?", "Solving", "");
      return this.#drawSolution(state);
    }
    drawReadout(...readoutOf(state), state);
    this.#drawSolution(state);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} verdict
   * @param {string} status
   */
  clear(puzzle, verdict, status) {
    this.#tray.draw(puzzle, puzzle.goal, () => ({ usable: false }));
    this.#drawControls();
    drawReadout("?", verdict, status);
    this.#solution.show("The moves", "There are none without a board.");
  }

  /** @param {State} [state] */
  #drawControls(state) {
    const isSeen = !state || isDrawn(state.puzzle);
    const left = state?.advice?.path?.length;
    element("tray").classList.toggle("solved", left === 0);
    element("tray").classList.toggle("empty", !state);
    write("how", isSeen ? HOW_TO_PLAY : "This board is too large to draw.");
    write("solve", state?.isPlaying ? "Pause" : this.#playLabel);
    for (const id of ["solve", "step"]) enable(element(id), isSeen && left);
    for (const id of ["undo", "restart"]) enable(element(id), state?.slides.length);
    drawSearch(state);
  }

  /** @param {State} state */
  #drawSolution({ puzzle, start, slides: made, fewest, advice }) {
    if (advice?.path === null)
      return this.#solution.show("Why there is no solution", advice.reason ?? "");
    const ahead = (wantsHints() && advice?.path) || [];
    const line = { puzzle, start, made, ahead };
    if (ahead.length !== advice?.path.length) {
      const otherwise = advice ? "Tick “Best moves” to see them." : "They are not known yet.";
      return this.#solution.show(made.length ? "Your moves" : "The moves", otherwise, line);
    }
    const length = made.length + ahead.length;
    const title =
      length === fewest ? "A shortest solution" : `A solution in ${counted(length, "move")}`;
    this.#solution.show(title, "No move is needed.", line);
  }
}
