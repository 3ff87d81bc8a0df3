// The solver page. The fields hold one question. Whatever changes it ends in `ask`, from which the
// address, the board on view and the answer follow.
import { forgetTables, keptBytes } from "../index.js";
import { recordStart } from "./address.js";
import { Arranger } from "./arranger.js";
import {
  clearProblems,
  copyOnPress,
  element,
  enable,
  fill,
  onPress,
  showProblem,
  write,
} from "./dom.js";
import { faultIn, reasonOf } from "./faults.js";
import {
  chosenSize,
  fields,
  questionInFields,
  showQuestion,
  showSize,
  showSummary,
} from "./form.js";
import { Improver } from "./improver.js";
import { Player } from "./player.js";
import {
  EMPTY,
  fragmentOf,
  isNamed,
  locksInWords,
  questionIn,
  readingOf,
  shuffled,
  tilesForField,
} from "./question.js";
import { advise } from "./solver.js";
import { isDrawn } from "./tray.js";

/**
 * @import { Played } from "./address.js"
 * @import { Fault } from "./faults.js"
 * @import { Puzzle } from "./moves.js"
 * @import { Question, Reading } from "./question.js"
 */

const TYPING_MILLISECONDS = 350;

const player = new Player({ playLabel: "Play", open: openAddress });
const arranger = new Arranger();
const improver = new Improver(player, async () => reading ?? ask(questionInFields()));

/** The question as it was last asked, and its address. */
let asked = { question: EMPTY, fragment: "" };
/** @type {Reading | undefined} of that question, once it has been read */
let reading;
/** @type {Puzzle} the last that was read, which gives an empty tray its shape */
let latest = {
  rows: 3,
  columns: 3,
  rules: "single",
  goal: [1, 2, 3, 4, 5, 6, 7, 8, 0],
  locked: [],
};
/** Whether the board came from Shuffle or an address. Only such a one gives way to a new size or goal. */
let isDealt = true;
/** Whether the history's entry is of text that is still being typed. */
let isDraft = false;
let newest = new AbortController();

/** Ends all work on the last question. The signal tells when this one is overtaken in its turn. */
function overtake() {
  newest.abort();
  newest = new AbortController();
  reading = undefined;
  player.leave();
  improver.clear();
  clearProblems();
  element("entry").setAttribute("aria-busy", "true");
  return newest.signal;
}

/** @param {string} status */
function showNoBoard(status) {
  showSummary();
  player.clear(latest, "No board", status);
}

/** @param {Fault} fault */
function showFault({ field, reason, needsSettings }) {
  element("entry").removeAttribute("aria-busy");
  showNoBoard("The form says what is wrong");
  if (needsSettings) element("settings", HTMLDetailsElement).open = true;
  showProblem(reason, fields[field]);
}

/**
 * @param {Reading} found
 * @param {Played} [played]
 */
function showAnswer(found, played) {
  const { puzzle, start, solver, plain } = (reading = found);
  const fragment = fragmentOf(plain, { isPlain: true });
  asked = { question: questionInFields(), fragment };
  if (!played) recordStart(fragment, true);
  element("entry").removeAttribute("aria-busy");
  showSize((latest = puzzle));
  showSummary(puzzle);
  for (const id of ["arrange", "arrange-goal"]) enable(element(id), isDrawn(puzzle));
  /** @param {import("./player.js").Question} position */
  async function* advice(position) {
    try {
      yield* advise(solver, position);
    } finally {
      showKept();
    }
  }
  player.resume({ puzzle, start, solver: advice, addressOf: () => fragment }, played);
}

/**
 * Gives the question an entry in the history, unless it has one. A run of typing shares one.
 * @param {Question} question
 * @param {string} [by]
 */
function record(question, by) {
  if (fragmentOf(question) !== fragmentOf(asked.question) || !asked.fragment) {
    asked = { question, fragment: fragmentOf(question) };
  }
  if (by !== "opened") recordStart(asked.fragment, isDraft && by === "typed");
  isDraft = by === "typed";
}

/**
 * Puts the question in the fields and the address, and then shows its answer or its fault.
 * @param {Question} question
 * @param {object} [how]
 * @param {"typed" | "pasted" | "opened"} [how.by] by default, a button or a list
 * @param {Played} [how.played]
 * @param {(found: Reading) => string} [how.objection] to the board, if there is any
 */
async function ask(question, { by, played, objection } = {}) {
  const signal = overtake();
  const isEdit = by === "typed" || by === "pasted";
  if (!isEdit) showQuestion(question);
  record(question, by);
  if (isEdit) showNoBoard("Press Solve when it is written");
  if (by === "typed") await new Promise((resolve) => setTimeout(resolve, TYPING_MILLISECONDS));
  if (signal.aborted) return;

  try {
    const found = await readingOf(question, chosenSize());
    if (signal.aborted) return;
    const reason = objection?.(found);
    if (reason) return void showFault({ field: "board", reason });
    isDealt ||= by === "opened";
    if (by === "opened" || found.bringsMore) showQuestion(found.plain);
    showAnswer(found, played);
    return found;
  } catch (error) {
    const fault = await faultIn(question, chosenSize(), error);
    if (signal.aborted) return;
    // Half a board is no mistake.
    if (by === "typed") element("entry").removeAttribute("aria-busy");
    else showFault(fault);
  }
}

/**
 * Asks the question of a random board of the chosen size.
 * @param {Question} question
 * @param {{by?: "opened"}} [how]
 */
async function deal(question, how) {
  const signal = overtake();
  try {
    const dealt = await shuffled(question, chosenSize(), signal);
    if (signal.aborted) return;
    isDealt = true;
    await ask(dealt, how);
  } catch (error) {
    const field = !isNamed(question.goal) ? "goal" : question.lock ? "lock" : "board";
    if (signal.aborted) return;
    record(question, how?.by);
    showFault({ field, reason: reasonOf(error) });
  }
}

/**
 * @param {string} fragment
 * @param {Played} [played]
 */
function openAddress(fragment, played) {
  const { question, fault } = questionIn(fragment);
  // What was typed before the script came is newer than the address.
  const early = Object.entries(isStarting ? questionInFields() : {}).filter(
    ([name, text]) => text !== EMPTY[/** @type {"goal"} */ (name)],
  );
  Object.assign(question, Object.fromEntries(early));
  isDealt = false;
  showQuestion(question);
  if (early.length) {
    return question.board || !isNamed(question.goal)
      ? ask(question, { by: "typed" })
      : deal(question);
  }
  if (fault) {
    overtake();
    record(question, "opened");
    return showFault({ field: "board", reason: fault });
  }
  // Back may come to a field that the visitor had emptied.
  const wantsBoard = !question.board && (isStarting || !fragment.includes("board="));
  return wantsBoard ? deal(question, { by: "opened" }) : ask(question, { by: "opened", played });
}

/** @param {"rows" | "columns"} side */
function resize(side) {
  const question = questionInFields();
  const { rows, columns } = chosenSize();
  if (!question.board.trim() || isDealt) {
    const goal = isNamed(question.goal) ? question.goal : EMPTY.goal;
    return deal({ ...question, goal, lock: "" });
  }
  /** @param {Reading} found */
  const objection = ({ puzzle }) => {
    if (puzzle[side] === { rows, columns }[side]) return "";
    const sizes = `this board is ${puzzle.rows} × ${puzzle.columns}, not ${rows} × ${columns}`;
    return `${sizes}; write one of that size, or press Shuffle`;
  };
  ask(question, { objection });
}

async function chooseGoal() {
  if (!fields.goalName.value && !fields.goal.value && reading) {
    fill(fields.goal, tilesForField(latest.goal, latest.columns));
  }
  const question = questionInFields();
  if (!isNamed(question.goal)) return ask(question, question.goal ? {} : { by: "typed" });
  // A board that was dealt for a goal of the visitor's own may suit no other.
  const tiles = reading?.start.filter((tile) => tile >= 0) ?? [];
  const isOdd = question.board.includes("?") || new Set(tiles).size < tiles.length;
  if (!question.board.trim() || (isDealt && isOdd)) return deal(question);
  ask(question);
}

/**
 * Starts from the board as it has been played, or else from as much of the question as can be read.
 * @param {"board" | "goal"} what
 */
async function arrange(what) {
  player.pause();
  const [question, size, { signal }] = [questionInFields(), chosenSize(), newest];
  const solved = [...Array(size.rows * size.columns).keys()].map(
    (at, _, all) => (at + 1) % all.length,
  );
  const board = question.board.trim() || tilesForField(solved, size.columns);
  const found =
    reading ??
    (await readingOf({ ...question, board }, size)
      .catch(() => readingOf({ ...question, board, lock: "" }, size))
      .catch(() => readingOf({ ...EMPTY, board }, size))
      .catch(() => undefined));
  if (signal.aborted) return;
  if (!found || !isDrawn(found.puzzle)) return ask(question);

  const { puzzle, start, plain } = found;
  const tiles = (what === "board" && player.tiles) || start;
  const made = await arranger.arrange(what, puzzle, tiles, isNamed(plain.goal));
  if (!made || signal.aborted) return;
  const changed = { ...question, lock: locksInWords(made.tiles, made.locked) };
  if (what === "board") changed.board = tilesForField(made.tiles, puzzle.columns);
  if (what === "goal" || !isNamed(plain.goal))
    changed.goal = tilesForField(made.goal, puzzle.columns);
  if (what === "board") isDealt = false;
  if (await ask(changed)) player.focus();
}

async function showKept() {
  const bytes = await keptBytes();
  const size = bytes < 1e6 ? "under 1" : Math.round(bytes / 1e6).toLocaleString("en");
  write("kept", bytes ? `They take ${size} MB.` : "There are none now.");
  enable(element("forget"), bytes);
}

element("entry").addEventListener("submit", async (event) => {
  event.preventDefault();
  if (await ask(questionInFields())) player.focus();
});
for (const field of [fields.board, fields.goal, fields.lock]) {
  field.addEventListener("input", (event) => {
    isDealt &&= field !== fields.board;
    const isPaste = /** @type {InputEvent} */ (event).inputType === "insertFromPaste";
    ask(questionInFields(), { by: isPaste ? "pasted" : "typed" });
  });
  field.addEventListener("blur", () => (isDraft = false));
}
fields.rows.addEventListener("change", () => resize("rows"));
fields.columns.addEventListener("change", () => resize("columns"));
fields.goalName.addEventListener("change", chooseGoal);
fields.rules.addEventListener("change", () =>
  (fields.board.value ? ask : deal)(questionInFields()),
);
onPress(element("shuffle"), () => deal(questionInFields()));
onPress(element("arrange"), () => arrange("board"));
onPress(element("arrange-goal"), () => arrange("goal"));
copyOnPress(
  element("share"),
  () => new URL(`#${asked.fragment}`, location.href).href,
  () => "Copy the address",
);
onPress(element("forget"), async () => {
  player.stopSearch();
  await forgetTables();
  showKept();
});

let isStarting = true;
element("not-running").remove();
showSize(latest);
showSummary(latest);
player.clear(latest, "Starting", "");
player.followAddress();
isStarting = false;
showKept();
