// Answers the player's questions from the package.
import { TilebaseError } from "../index.js";
import { tilesAsText } from "./boards.js";

/**
 * @import { Progress, Puzzle, Solution } from "../index.js"
 * @import { Question } from "./player.js"
 * @import { Advice } from "./view.js"
 */

// Up to this size a proof is worth waiting for.
const MOST_PROVEN_CELLS = 16;
const SECONDS = { withoutTables: 0.25, withTables: 1, large: 3, longer: 30, bestMoves: 10 };

/** @param {string} reason as the library writes it, in lower case */
const asSentence = (reason) => `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`;

/**
 * @param {Solution} solution
 * @returns {Advice}
 */
function adviceFrom(solution) {
  if (!solution.solvable)
    return { path: null, lowerBound: 0, reason: asSentence(solution.reason) };
  return { path: solution.moves.map((move) => move.blankGoes), lowerBound: solution.lowerBound };
}

/**
 * @param {Puzzle} puzzle
 * @param {Question} question
 */
export async function* advise(puzzle, { tiles, known, effort, signal, onProgress }) {
  const board = tilesAsText(tiles, puzzle.cols);
  /** @param {Progress} progress */
  const tell = (progress) =>
    progress.phase === "tables"
      ? onProgress("Making tables, just this once", progress.fraction)
      : onProgress(
          `Searching: at least ${Math.max(progress.lowerBound, known?.lowerBound ?? 0)} moves`,
        );
  const watching = () => {
    onProgress("Searching");
    return { signal, onProgress: tell };
  };
  /** @param {number} timeLimit */
  const solve = async (timeLimit) =>
    adviceFrom(await puzzle.solve(board, { ...watching(), timeLimit }));
  /** @param {Advice} advice */
  const isOpen = ({ path, lowerBound }) => path !== null && path.length > lowerBound;

  const isSmall = tiles.length <= MOST_PROVEN_CELLS;
  let advice = known ?? (await solve(isSmall ? SECONDS.withoutTables : SECONDS.large));
  if (isOpen(advice) && isSmall) {
    await puzzle.prepare(watching());
    if (!known) yield (advice = await solve(SECONDS.withTables));
    if (isOpen(advice)) advice = await solve(0);
  } else if (isOpen(advice) && effort) {
    advice = await solve(SECONDS.longer * effort);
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
