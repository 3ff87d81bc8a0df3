// Answers the player's questions from the package.
import { TilebaseError } from "../index.js";
import { capitalised } from "./dom.js";
import { tilesAsText } from "./moves.js";

/**
 * @import { Progress, Puzzle, Solution } from "../index.js"
 * @import { Question } from "./player.js"
 * @import { Advice } from "./view.js"
 */

// Up to this many open cells, a proof is worth waiting for.
const MOST_PROVEN_CELLS = 16;
const SECONDS = { withoutTables: 0.25, withTables: 1, large: 3, bestMoves: 10 };
// A search that is stopped gives no path, so a longer one goes in rounds, and each shows its own.
const LONGER_SECONDS = [5, 10, 30];

/**
 * @param {Solution} solution
 * @returns {Advice}
 */
export function adviceFrom(solution) {
  if (!solution.solvable)
    return { path: null, lowerBound: 0, reason: `${capitalised(solution.reason)}.` };
  return { path: solution.moves.map((move) => move.blankGoes), lowerBound: solution.lowerBound };
}

/**
 * @param {Puzzle} puzzle
 * @param {Question} question
 */
export async function* advise(puzzle, { tiles, known, effort, signal, onProgress, onBound }) {
  const board = tilesAsText(tiles, puzzle.cols);
  let bound = known?.lowerBound ?? 0;
  /** @param {Progress} progress */
  const tell = (progress) => {
    if (progress.phase === "tables")
      return onProgress("Making tables, just this once", progress.fraction);
    onBound((bound = Math.max(bound, progress.lowerBound)));
    onProgress(`Searching: at least ${bound} moves`);
  };
  const watching = () => {
    onProgress("Searching");
    return { signal, onProgress: tell };
  };
  /** @param {number} timeLimit */
  const solve = async (timeLimit) =>
    adviceFrom(await puzzle.solve(board, { ...watching(), timeLimit }));
  /** @param {Advice} advice */
  const isOpen = ({ path, lowerBound }) => path !== null && path.length > lowerBound;

  const unwalled = puzzle.goal.cells.filter((cell) => cell !== "=").length;
  const isSmall = unwalled - (puzzle.goal.locked?.length ?? 0) <= MOST_PROVEN_CELLS;
  let advice = known ?? (await solve(isSmall ? SECONDS.withoutTables : SECONDS.large));
  if (isOpen(advice) && isSmall) {
    await puzzle.prepare(watching());
    if (!known) yield (advice = await solve(SECONDS.withTables));
    if (isOpen(advice)) advice = await solve(0);
  } else if (isOpen(advice) && effort) {
    for (const seconds of LONGER_SECONDS) {
      if (isOpen(advice)) yield (advice = await solve(seconds * effort));
    }
  }
  yield advice;

  if (!advice.path || isOpen(advice)) return;
  try {
    const best = await puzzle.bestMoves(board, { ...watching(), timeLimit: SECONDS.bestMoves });
    yield { ...advice, best: best.map((move) => move.blankGoes) };
  } catch (error) {
    // The path's first move is a best one, and will do.
    if (!(error instanceof TilebaseError && error.code === "out_of_time")) throw error;
  }
}
