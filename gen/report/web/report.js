// The report's game: the player, with answers from the table in the page.
import { element, fill, onPress, showProblem, takeBoards, write } from "./dom.js";
import { readBoard } from "./entry.js";
import { Player } from "./player.js";
import { bestMoves, columns, distance, goal, rows, scramble, solve } from "./puzzle.js";

/**
 * @import { Played } from "./address.js"
 * @import { Puzzle, Tiles } from "./moves.js"
 * @import { Game, Question } from "./player.js"
 */

const NO_PATH =
  "Exchanging two tiles changes a parity that no move can change, so half of all boards " +
  "never reach the goal. This is one of them: exchange any two tiles, and it can be solved.";

/** @type {Puzzle} */
const reported = { rows, columns, goal, rules: "single" };
const boardField = element("board", HTMLTextAreaElement);
const slider = element("depth", HTMLInputElement);
const bars = document.querySelectorAll("[data-depth]");
const player = new Player({
  playLabel: "Solve",
  open: openAddress,
  onDraw: (left) => markColumn("here", left),
});

/** @param {Question} question */
async function* lookUp({ tiles }) {
  const path = solve(tiles);
  yield { path, lowerBound: path?.length ?? 0, best: bestMoves(tiles), reason: NO_PATH };
}

/**
 * Sets the controls to a start, and gives its game.
 * @param {Tiles} start
 * @returns {Game}
 */
function setUp(start) {
  chooseDepth(distance(start) ?? slider.valueAsNumber);
  fill(
    boardField,
    start
      .join("")
      .match(new RegExp(`.{${columns}}`, "g"))
      ?.join("/") ?? "",
  );
  showProblem("");
  return { puzzle: reported, start, solver: lookUp, addressOf: (tiles) => tiles.join("") };
}

/**
 * The board in the text, or else nothing, with the reason on view.
 * @param {string} text
 */
function boardIn(text) {
  try {
    return readBoard(text, rows, columns);
  } catch (error) {
    fill(boardField, text);
    showProblem(/** @type {Error} */ (error).message, boardField);
    boardField.focus();
  }
}

/** @param {string} fragment */
function textOf(fragment) {
  // In an address that holds a board, these marks mean nothing, wherever they stand.
  const digits = fragment.replace(/%20|[,/]/g, "");
  if ([...digits].sort().join() === goal.slice().sort().join()) return digits;
  // decodeURIComponent would throw at a stray %.
  return new URLSearchParams(`text=${fragment.replaceAll("&", "%26")}`).get("text") ?? "";
}

/**
 * @param {string} fragment
 * @param {Played} [played]
 */
function openAddress(fragment, played) {
  if (!fragment) return scrambleTo(slider.valueAsNumber);
  const start = boardIn(textOf(fragment));
  if (start) player.resume(setUp(start), played);
  else player.clear(reported, "No board", "The address has a mistake; mend it below");
}

/** @param {number} depth */
function scrambleTo(depth) {
  player.begin(setUp(scramble(depth)));
}

/** @param {number} depth */
function chooseDepth(depth) {
  slider.valueAsNumber = depth;
  write("chosen", slider.value);
}

/**
 * @param {string} mark
 * @param {number | undefined} depth
 */
function markColumn(mark, depth) {
  for (const bar of bars)
    bar.classList.toggle(mark, bar.getAttribute("data-depth") === String(depth));
}

let pressedDepth = 0;
for (const bar of bars) {
  bar.addEventListener("click", () => {
    pressedDepth = Number(bar.getAttribute("data-depth"));
    markColumn("pressed", pressedDepth);
    write("column-count", `${bar.querySelector("title")?.textContent} from the goal.`);
    element("column-play").hidden = false;
  });
}
element("column").hidden = false;
onPress(element("column-play"), () => {
  scrambleTo(pressedDepth);
  player.focus();
});
for (const link of document.querySelectorAll(".boards a")) {
  link.addEventListener("click", () => setTimeout(() => player.focus()));
}
onPress(element("scramble"), () => scrambleTo(slider.valueAsNumber));
slider.addEventListener("input", () => chooseDepth(slider.valueAsNumber));
slider.addEventListener("pointerup", () => slider.blur()); // gives the arrows back to the board
takeBoards(boardField);
element("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  const start = boardIn(boardField.value);
  if (!start) return;
  player.begin(setUp(start));
  player.focus();
});
chooseDepth(slider.valueAsNumber);
player.followAddress();
