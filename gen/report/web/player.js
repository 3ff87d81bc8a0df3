// The report's board. The page has puzzle.js in place of this import, so they share one scope.
import { bestMoves, columns, distance, goal, move, rows, scramble } from "./puzzle.js";

/** @typedef {import("./puzzle.js").Move} Way */

const STEP_MILLISECONDS = 280;

/**
 * An arrow key slides a tile its way, and so the blank the other way.
 * @type {Record<string, Way | undefined>}
 */
const KEYS = { ArrowRight: "L", ArrowDown: "U", ArrowLeft: "R", ArrowUp: "D" };

/** @type {Record<Way, string>} */
const TILE_GOES = { L: "right", U: "down", R: "left", D: "up" };

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (found instanceof kind) return found;
  throw new Error(`the page has no ${id}`);
}

const tray = element("tray", HTMLElement);
const status = element("status", HTMLElement);
const slider = element("depth", HTMLInputElement);
const solveButton = element("solve", HTMLButtonElement);
const undoButton = element("undo", HTMLButtonElement);
const hints = element("hints", HTMLInputElement);

/** @type {Map<number, HTMLButtonElement>} */
const buttons = new Map();

let position = goal.slice();

/**
 * The boards that came before this one in the game.
 * @type {number[][]}
 */
let trail = [];
let solving = 0; // the animation's timer

/** The tile that each legal move slides. */
function movableTiles() {
  /** @type {Map<number, Way>} */
  const movable = new Map();
  for (const way of /** @type {Way[]} */ (Object.keys(TILE_GOES))) {
    const next = move(position, way);
    if (next) movable.set(next[position.indexOf(0)], way);
  }
  return movable;
}

/** @param {number | null} left */
function progressInWords(left) {
  if (left === null) return "This board cannot reach the goal";
  if (trail.length === 0) return left === 0 ? "This is the goal" : "No moves made yet";
  const wasted = trail.length + left - (distance(trail[0]) ?? 0);
  const made = `${trail.length} ${trail.length === 1 ? "move" : "moves"}`;
  if (left > 0) return `${made} made; ${wasted ? `a detour of ${wasted}` : "on a shortest path"}`;
  return `Solved in ${made}, ${wasted ? `${wasted} more than needed` : "the fewest possible"}`;
}

function drawTiles() {
  const movable = movableTiles();
  const best = hints.checked ? bestMoves(position) : [];
  for (const [tile, button] of buttons) {
    const cell = position.indexOf(tile);
    const way = movable.get(tile);
    const isBest = way !== undefined && best.includes(way);
    button.style.setProperty("--row", String(Math.floor(cell / columns)));
    button.style.setProperty("--column", String(cell % columns));
    button.classList.toggle("home", goal[cell] === tile);
    button.classList.toggle("best", isBest);
    button.dataset.goes = way ? TILE_GOES[way] : "";
    button.tabIndex = way ? 0 : -1;
    button.setAttribute("aria-disabled", String(!way));
    button.setAttribute(
      "aria-label",
      `${tile}${way ? `, slides ${TILE_GOES[way]}` : ""}${isBest ? ", a best move" : ""}`,
    );
  }
}

function draw() {
  const left = distance(position);
  drawTiles();
  element("distance", HTMLElement).textContent = left === null ? "∞" : String(left);
  element("unit", HTMLElement).textContent = left === 1 ? "move" : "moves";
  status.textContent = progressInWords(left);
  tray.classList.toggle("solved", left === 0);
  solveButton.textContent = solving ? "Pause" : "Solve";
  solveButton.disabled = !left;
  undoButton.disabled = trail.length === 0;
  for (const bar of document.querySelectorAll("[data-depth]")) {
    bar.classList.toggle("here", bar.getAttribute("data-depth") === String(left));
  }
}

/** @param {number[]} board */
function show(board) {
  position = board;
  draw();
  try {
    history.replaceState(null, "", `#${board.join("")}`);
  } catch {
    // A sandboxed frame has no address to keep, and Safari limits how often one may change.
  }
}

function pause() {
  clearInterval(solving);
  solving = 0;
}

/** @param {number[]} board */
function startFrom(board) {
  pause();
  trail = [];
  show(board);
}

/** @param {Way} way */
function slide(way) {
  const next = move(position, way);
  if (next) trail.push(position);
  show(next ?? position);
}

/** @param {Way | undefined} way */
function play(way) {
  if (!way) return;
  pause();
  slide(way);
}

function stepTowardsGoal() {
  if (distance(position) === 1) pause();
  slide(bestMoves(position)[0]);
}

function toggleSolving() {
  if (solving) {
    pause();
    draw();
    return;
  }
  solving = setInterval(stepTowardsGoal, STEP_MILLISECONDS);
  stepTowardsGoal();
}

function undo() {
  pause();
  show(trail.pop() ?? position);
}

function showDepth() {
  element("chosen", HTMLElement).textContent = slider.value;
}

function scrambleAsChosen() {
  showDepth();
  startFrom(scramble(slider.valueAsNumber));
}

function followAddress() {
  const text = location.hash.slice(1);
  const board = Array.from(text.replace(/%20|[,/]/g, ""), Number);
  if (board.length === goal.length && goal.every((tile) => board.includes(tile))) {
    startFrom(board);
    return;
  }
  scrambleAsChosen();
  if (text) status.textContent = "The address had no such board; here is a new one";
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const { top, bottom } = tray.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  const inUse = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
  const modified = event.altKey || event.ctrlKey || event.metaKey;
  // Once the board is scrolled away, the arrows scroll as usual.
  if (!KEYS[event.key] || inUse || modified || middle < 0 || middle > innerHeight) return;
  event.preventDefault();
  play(KEYS[event.key]);
}

/** @param {number} tile */
function addTile(tile) {
  const button = tray.appendChild(document.createElement("button"));
  button.type = "button";
  button.dataset.tile = String(tile);
  button.appendChild(document.createElement("span")).textContent = String(tile);
  // On the way down, so that a swipe works as a tap does. A click with no pointer is a key's.
  button.addEventListener("pointerdown", (event) => {
    if (event.button === 0) play(movableTiles().get(tile));
  });
  button.addEventListener("click", (event) => {
    if (event.detail === 0) play(movableTiles().get(tile));
  });
  buttons.set(tile, button);
}

tray.style.setProperty("--rows", String(rows));
tray.style.setProperty("--columns", String(columns));
for (let tile = 1; tile < goal.length; tile++) addTile(tile);
for (const bar of document.querySelectorAll("[data-depth]")) {
  bar.addEventListener("click", () => {
    slider.value = bar.getAttribute("data-depth") ?? "";
    scrambleAsChosen();
  });
}
for (const link of document.querySelectorAll(".boards a")) {
  link.addEventListener("click", () => element("play", HTMLElement).scrollIntoView());
}
element("scramble", HTMLElement).addEventListener("click", scrambleAsChosen);
slider.addEventListener("input", showDepth);
slider.addEventListener("pointerup", () => slider.blur()); // gives the arrows back to the board
solveButton.addEventListener("click", toggleSolving);
undoButton.addEventListener("click", undo);
hints.addEventListener("change", drawTiles);
addEventListener("keydown", pressKey);
addEventListener("hashchange", followAddress);
showDepth();
followAddress();
