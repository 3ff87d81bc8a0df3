// The fields in which a visitor says what to solve.
import { element, fill, takeBoards, write } from "./dom.js";
import { nameOfTile } from "./moves.js";

/**
 * @import { Request } from "./boards.js"
 * @import { Puzzle } from "./moves.js"
 */

const MOST_LISTED_SIDE = 10;
const MOST_PICTURED_SIDE = 8;

export const fields = {
  board: element("board", HTMLTextAreaElement),
  goal: element("goal", HTMLTextAreaElement),
  goalName: element("goal-name", HTMLSelectElement),
  rules: element("rules", HTMLSelectElement),
  rows: element("rows", HTMLSelectElement),
  columns: element("columns", HTMLSelectElement),
};

export const chosenShape = () => `${fields.rows.value}x${fields.columns.value}`;

/** @param {string} goal */
export const isNamed = (goal) =>
  goal !== "" && [...fields.goalName.options].some(({ value }) => value === goal);

/** @returns {Request} */
export function typedRequest() {
  const { board, goal, goalName, rules } = fields;
  return { board: board.value, goal: goalName.value || goal.value, rules: rules.value };
}

/** @param {Request} request */
export function showRequest({ board, goal, rules }) {
  fill(fields.board, board);
  fields.goalName.value = isNamed(goal) ? goal : "";
  element("own-goal").hidden = isNamed(goal);
  if (!isNamed(goal)) fill(fields.goal, goal);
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
 * The puzzle as it was understood.
 * @param {Puzzle} puzzle
 */
export function showPuzzle({ rows, columns, goal }) {
  showSide(fields.rows, rows);
  showSide(fields.columns, columns);
  const goalName = fields.goalName.selectedOptions[0].text.replace("…", "").toLowerCase();
  write("summary", `Goal: ${goalName}`);
  write(
    "summary-more",
    `${rows} × ${columns}, ${fields.rules.selectedOptions[0].text.toLowerCase()}`,
  );

  const picture = element("goal-picture");
  picture.hidden = Math.max(rows, columns) > MOST_PICTURED_SIDE;
  if (picture.hidden) return;
  picture.style.setProperty("--columns", String(columns));
  picture.setAttribute("aria-label", `The goal: ${goal.map(nameOfTile).join(" ")}`);
  picture.replaceChildren(
    ...goal.map((tile) => {
      const cell = document.createElement(tile ? "b" : "i");
      cell.textContent = tile ? nameOfTile(tile) : "";
      cell.classList.toggle("home", tile > 0);
      return cell;
    }),
  );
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
