// The solver page: reads what the form or the address asks, and hands the game to the player.
import { TilebaseError, forgetTables, open, read } from "../index.js";
import { Arranger } from "./arranger.js";
import { fragmentOf, requestIn, tilesAsText, tilesForField, tilesOf } from "./boards.js";
import { copyOnPress, element, enable, fill, onPress, showProblem, write } from "./dom.js";
import { chosenShape, fields, isNamed, showPuzzle, showRequest, typedRequest } from "./form.js";
import { Player } from "./player.js";
import { advise } from "./solver.js";
import { isDrawn } from "./tray.js";

/**
 * @import { OpenOptions } from "../index.js"
 * @import { Played } from "./address.js"
 * @import { Request } from "./boards.js"
 * @import { Puzzle, Rules, Tiles } from "./moves.js"
 * @import { Game } from "./player.js"
 * @typedef {Game & {request: Request}} Found
 */

/** @type {Puzzle} */
const EIGHT_PUZZLE = { rows: 3, columns: 3, rules: "single", goal: [1, 2, 3, 4, 5, 6, 7, 8, 0] };

const player = new Player({ playLabel: "Play", open: openAddress });
const arranger = new Arranger();

/** @type {Pick<Game, "puzzle" | "start">} */
let latest = { puzzle: EIGHT_PUZZLE, start: EIGHT_PUZZLE.goal };
let newest = new AbortController();

/** @param {unknown} error */
const lacksShape = (error) => error instanceof TilebaseError && "shape" in error.options;

/**
 * The text's own shape comes before the chosen one, which settles a flat list.
 * @param {string} board
 * @param {OpenOptions} options
 */
async function understood(board, options) {
  try {
    return await read(board, options);
  } catch (error) {
    // Only a guess could make a square of it, such as that a leading 0 was dropped.
    if (!lacksShape(error) || fields.rows.value === fields.columns.value) throw error;
    return read(board, { ...options, shape: chosenShape() }).catch(() => Promise.reject(error));
  }
}

/**
 * @param {Request} request
 * @returns {Promise<Found>}
 */
async function gameFor(request) {
  const asked = { goal: request.goal, rules: /** @type {Rules} */ (request.rules) };
  const { board, goal, rules } = await understood(request.board, asked);
  const shape = `${board.rows}x${board.cols}`;
  const solver = await open(shape, { goal, rules });
  // The board's text may have brought a goal of its own.
  const named = isNamed(request.goal) && (await open(shape, { goal: request.goal })).goal;
  const goalText =
    named && named.text === goal.text ? request.goal : tilesAsText(tilesOf(goal), board.cols);
  /** @param {Tiles} tiles */
  const requestFor = (tiles) => ({ board: tilesAsText(tiles, board.cols), goal: goalText, rules });
  return {
    puzzle: { rows: board.rows, columns: board.cols, rules, goal: tilesOf(goal) },
    start: tilesOf(board),
    request: {
      board: tilesForField(tilesOf(board), board.cols),
      goal: isNamed(goalText) ? goalText : tilesForField(tilesOf(goal), board.cols),
      rules,
    },
    solver: (question) => advise(solver, question),
    addressOf: (tiles) => fragmentOf(requestFor(tiles)),
  };
}

/**
 * Whether the visitor's own goal is at fault: it is, if the board can be read without it.
 * @param {Error} error
 */
async function blamesGoal(error) {
  if (fields.goalName.value || lacksShape(error)) return false;
  return read(fields.board.value).then(() => true, lacksShape);
}

/**
 * @param {Error} error
 * @param {boolean} isInGoal
 */
function showFault(error, isInGoal) {
  if (!fields.goalName.value || lacksShape(error)) element("settings", HTMLDetailsElement).open = true;
  const { reason, options } =
    error instanceof TilebaseError ? error : new TilebaseError("internal", error.message);
  const remedy = options.shape === "ROWSxCOLS" ? ", or choose the rows and columns below" : "";
  showProblem(reason + remedy, isInGoal ? fields.goal : fields.board);
}

/**
 * Shows the game that `make` gives, or why it gives none, unless another is asked for first.
 * @param {(overtaken: AbortSignal) => Promise<Found>} make is to change nothing once overtaken
 * @param {(game: Game) => void} show
 * @param {() => void} [onFault]
 */
async function present(make, show, onFault) {
  newest.abort();
  const { signal } = (newest = new AbortController());
  const typed = fields.board.value;
  element("entry").setAttribute("aria-busy", "true");
  const found = await make(signal).catch((/** @type {Error} */ error) => error);
  const isInGoal = found instanceof Error && (await blamesGoal(found));
  if (signal.aborted) return;
  element("entry").removeAttribute("aria-busy");
  if (found instanceof Error) {
    showFault(found, isInGoal);
    return onFault?.();
  }
  latest = found;
  // The visitor may have begun to type the next.
  const board = fields.board.value === typed ? found.request.board : fields.board.value;
  showRequest({ ...found.request, board });
  showPuzzle(found.puzzle);
  showProblem("");
  for (const id of ["arrange", "arrange-goal"]) enable(element(id), isDrawn(found.puzzle));
  show(found);
}

/** @param {Game} game */
const begin = (game) => player.begin(game);

const typedGame = () => gameFor(typedRequest());

function solveTyped() {
  return present(typedGame, (game) => {
    player.begin(game);
    player.focus();
  });
}

/**
 * A random board for the chosen size, goal and rules.
 * @param {AbortSignal} overtaken
 */
async function shuffled(overtaken) {
  const { goal, rules } = typedRequest();
  const puzzle = await open(chosenShape(), { goal, rules: /** @type {Rules} */ (rules) });
  overtaken.throwIfAborted();
  player.stopSearch(); // or the draw would wait its turn
  return gameFor({ board: (await puzzle.random()).text, goal, rules });
}

/**
 * @param {string} fragment
 * @param {Played} [played]
 */
function openAddress(fragment, played) {
  const { request, fault } = requestIn(fragment);
  showRequest(request);
  const make = fault
    ? () => Promise.reject(new Error(fault))
    : request.board
      ? () => gameFor(request)
      : shuffled;
  const show = request.board ? (/** @type {Game} */ game) => player.resume(game, played) : begin;
  present(make, show, () =>
    player.clear(EIGHT_PUZZLE, "No board", "The form says what went wrong"),
  );
}

/**
 * A flat list that waits for its shape stays. Any other board gives way to one of the new size.
 * @param {AbortSignal} overtaken
 */
async function resized(overtaken) {
  const request = typedRequest();
  if (await read(request.board, { goal: request.goal }).then(() => false, lacksShape))
    return gameFor(request);
  overtaken.throwIfAborted();
  if (!fields.goalName.value) showRequest({ ...request, goal: "standard" });
  return shuffled(overtaken);
}

function chooseGoal() {
  if (fields.goalName.value) {
    element("own-goal").hidden = true;
    return present(typedGame, begin);
  }
  showRequest({
    ...typedRequest(),
    goal: tilesForField(latest.puzzle.goal, latest.puzzle.columns),
  });
}

/** @param {"board" | "goal"} what */
async function arrange(what) {
  const { puzzle, start } = latest;
  player.pause();
  const tiles = await arranger.arrange(
    what,
    puzzle,
    what === "goal" ? puzzle.goal : (player.tiles ?? start),
  );
  if (!tiles) return;
  fill(fields[what], tilesAsText(tiles, puzzle.columns));
  await solveTyped();
}

element("entry").addEventListener("submit", (event) => {
  event.preventDefault();
  solveTyped();
});
fields.rows.addEventListener("change", () => present(resized, begin));
fields.columns.addEventListener("change", () => present(resized, begin));
fields.goalName.addEventListener("change", chooseGoal);
fields.rules.addEventListener("change", () => present(typedGame, begin));
onPress(element("shuffle"), () => present(shuffled, begin));
onPress(element("arrange"), () => arrange("board"));
onPress(element("arrange-goal"), () => arrange("goal"));
copyOnPress(
  element("share"),
  () => location.href,
  () => "Copy the address",
);
onPress(element("forget"), async () => {
  player.stopSearch();
  await forgetTables();
  write("forget", "Removed");
  setTimeout(() => write("forget", "Remove them"), 1500);
});

element("not-running").remove();
showPuzzle(EIGHT_PUZZLE);
player.clear(EIGHT_PUZZLE, "Starting", "");
player.followAddress();
