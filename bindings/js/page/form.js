// The fields, which hold the question.
import { element, fill, takeBoards, write } from "./dom.js";
import { WALL, nameOfTile } from "./moves.js";
import { isNamed } from "./question.js";

/**
 * @import { Puzzle } from "./moves.js"
 * @import { Question } from "./question.js"
 */

const MOST_LISTED_SIDE = 10;
const MOST_PICTURED_SIDE = 6;

export const fields = {
  board: element("board", HTMLTextAreaElement),
  goal: element("goal", HTMLTextAreaElement),
  goalName: element("goal-name", HTMLSelectElement),
  lock: element("lock", HTMLInputElement),
  rules: element("rules", HTMLSelectElement),
  rows: element("rows", HTMLSelectElement),
  columns: element("columns", HTMLSelectElement),
};

export const chosenSize = () => ({
  rows: Number(fields.rows.value),
  columns: Number(fields.columns.value),
});

/** @returns {Question} */
export function questionInFields() {
  const { board, goal, goalName, lock, rules } = fields;
  return {
    board: board.value,
    goal: goalName.value || goal.value,
    lock: lock.value,
    rules: rules.value,
  };
}

/**
 * A goal of the visitor's own stays in its field, unseen, while a named one is chosen.
 * @param {Question} question
 */
export function showQuestion({ board, goal, lock, rules }) {
  fill(fields.board, board);
  fields.goalName.value = isNamed(goal) ? goal : "";
  if (!isNamed(goal)) fill(fields.goal, goal);
  if (fields.lock.value !== lock) fields.lock.value = lock;
  fields.rules.value = rules;
  if (!fields.rules.value) fields.rules.selectedIndex = 0;
}

/**
 * @param {HTMLSelectElement} select
 * @param {number} side
 */
function showSide(select, side) {
  const sides = Array.from({ length: MOST_LISTED_SIDE - 1 }, (_, at) => at + 2);
  if (!sides.includes(side)) sides.push(side);
  if (select.value !== String(side))
    select.replaceChildren(...sides.map((one) => new Option(String(one))));
  select.value = String(side);
}

/**
 * The goal and the rules in words, and the puzzle if the question has been read.
 * @param {Puzzle} [puzzle]
 */
export function showSummary(puzzle) {
  const [goalName, rules] = [fields.goalName, fields.rules].map((select) =>
    select.selectedOptions[0].text.replace("…", "").toLowerCase(),
  );
  const size = puzzle && `${puzzle.rows} × ${puzzle.columns}`;
  const locks = puzzle?.locked.length && `${puzzle.locked.length} locked`;
  write("summary", `Goal: ${goalName}`);
  write("summary-more", [size, rules, locks].filter(Boolean).join(", "));

  const picture = element("goal-picture");
  picture.classList.toggle("unread", !puzzle); // it keeps its room, so that nothing jumps
  picture.setAttribute("aria-hidden", String(!puzzle));
  if (!puzzle) return;
  const { rows, columns, goal, locked } = puzzle;
  picture.hidden = Math.max(rows, columns) > MOST_PICTURED_SIDE;
  if (picture.hidden) return;
  picture.style.setProperty("--columns", String(columns));
  picture.setAttribute("aria-label", `The goal: ${goal.map(nameOfTile).join(" ")}`);
  picture.replaceChildren(
    ...goal.map((tile, at) => {
      const cell = document.createElement(tile ? "b" : "i");
      cell.textContent = tile && tile !== WALL ? nameOfTile(tile) : "";
      cell.className =
        tile === WALL ? "wall" : locked.includes(at) ? "locked" : tile > 0 ? "home" : "";
      return cell;
    }),
  );
}

/** @param {{rows: number, columns: number}} size */
export function showSize({ rows, columns }) {
  showSide(fields.rows, rows);
  showSide(fields.columns, columns);
}

// A list that was chosen from by pointer gives the arrow keys back to the board.
let isPointing = false;
addEventListener("pointerdown", () => (isPointing = true));
addEventListener("keydown", () => (isPointing = false));
for (const select of document.querySelectorAll("select")) {
  select.addEventListener("change", () => isPointing && select.blur());
}
takeBoards(fields.board);
takeBoards(fields.goal);
