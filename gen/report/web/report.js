// The report's game: the player, with answers from the table in the page.
import { clearProblems, element, fill, onPress, showProblem, takeBoards, write } from "./dom.js";
import { readBoard } from "./entry.js";
import { WALL, tilesAsText } from "./moves.js";
import { Player } from "./player.js";
import { bestMoves, columns, distance, goal, rows, scramble, solve } from "./puzzle.js";
import { table } from "./table.js";

/**
 * @import { Played } from "./address.js"
 * @import { Puzzle, Tiles } from "./moves.js"
 * @import { Game, Question } from "./player.js"
 */

const { locked } = table;
const whyNoPath =
  goal.includes(WALL) || locked.length
    ? "Moves round these walls reach only some arrangements of the tiles, and this is not one."
    : "Exchanging two tiles changes a parity that no move can change, so half of all boards " +
      "never reach the goal. This is one of them: exchange any two tiles, and it can be solved.";

const hasOnlyDigits = goal.every((tile) => tile >= 0 && tile < 10);

/** @param {Tiles} tiles */
const asLine = (tiles) => tilesAsText(tiles, columns, hasOnlyDigits ? "" : " ");

/** @param {Tiles} tiles */
const addressOf = (tiles) => (hasOnlyDigits ? tiles.join("") : tilesAsText(tiles, columns, ","));

/** @type {Puzzle} */
const reported = { rows, columns, goal, locked, rules: "single" };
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
  const reason =
    `${whyNoPath}\n\nThis report knows only the goal ${asLine(goal)}. If your board has another, ` +
    `ask tilebase’s solver page, or put that goal in this command:\n` +
    `tilebase-lookup '${asLine(tiles)}' GOAL`;
  const gist = `It cannot reach the goal ${asLine(goal)}`;
  yield { path, lowerBound: path?.length ?? 0, best: bestMoves(tiles), reason, gist };
}

/**
 * Sets the controls to a start, and gives its game.
 * @param {Tiles} start
 * @returns {Game}
 */
function setUp(start) {
  chooseDepth(distance(start) ?? slider.valueAsNumber);
  fill(boardField, asLine(start));
  clearProblems();
  return { puzzle: reported, start, solver: lookUp, addressOf };
}

/**
 * The board in the text, or else nothing, with the reason on view.
 * @param {string} text
 */
function boardIn(text) {
  try {
    const tiles = readBoard(text, goal, columns);
    const moved = locked.find((cell) => tiles[cell] !== goal[cell]);
    if (moved === undefined) return tiles;
    throw new RangeError(`tile ${goal[moved]} is locked here, and must be where the goal has it`);
  } catch (error) {
    refuse(text, /** @type {Error} */ (error).message);
  }
}

/**
 * @param {string} text
 * @param {string} reason
 */
function refuse(text, reason) {
  fill(boardField, text);
  boardField.focus({ preventScroll: true });
  showProblem(reason, boardField);
}

/**
 * @param {string} fragment a board, or "board=" and one
 * @param {Played} [played]
 */
function openAddress(fragment, played) {
  if (!fragment) return scrambleTo(slider.valueAsNumber);
  player.clear(reported, "No board", "The address has a mistake; mend it below");
  const parts = new URLSearchParams(/^[a-z]+=/.test(fragment) ? fragment : `board=${fragment}`);
  const text = parts.get("board") ?? "";
  const [other] = [...parts.keys()].filter((name) => name !== "board");
  if (other) return refuse(text, `this report cannot take the “${other}” in its address`);
  // In an address that holds a board, these marks mean nothing, wherever they stand.
  const digits = text.replace(/[ ,/]/g, "");
  const start = boardIn([...digits].sort().join() === [...goal].sort().join() ? digits : text);
  if (start) player.resume(setUp(start), played);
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
write("goal-text", asLine(goal));
chooseDepth(slider.valueAsNumber);
player.followAddress();
