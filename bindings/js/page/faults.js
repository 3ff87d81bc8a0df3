// Which field a question's fault is in, and the library's reason in the page's terms.
import { TilebaseError } from "../index.js";
import { EMPTY, isNamed, lacksShape, readingOf } from "./question.js";

/**
 * @import { Question } from "./question.js"
 * @typedef {{field: "board" | "goal" | "lock", reason: string, needsSettings?: boolean}} Fault
 */

const OWN_GOAL = "choose “Your own…” under Goal, and write it there";

/** @param {unknown} error */
export const reasonOf = (error) =>
  error instanceof TilebaseError ? error.reason : /** @type {Error} */ (error).message;

/**
 * Whether the second half of the text has the digits of the first, as a board and its goal do.
 * @param {string} text
 */
function holdsTwoBoards(text) {
  const digits = text.match(/\d/g) ?? [];
  const [first, second] = [digits.slice(0, digits.length / 2), digits.slice(digits.length / 2)];
  return new Set(first).size >= 4 && first.sort().join() === second.sort().join();
}

/**
 * @param {string} text
 * @param {unknown} error
 * @returns {Fault}
 */
function faultInBoard(text, error) {
  const field = "board";
  const reason = reasonOf(error);
  if (holdsTwoBoards(text)) {
    const twice = `this is two boards; keep the first here, and if the second is its goal, ${OWN_GOAL}`;
    return { field, reason: twice, needsSettings: true };
  }
  if (error instanceof TilebaseError && error.options.shape === "ROWSxCOLS") {
    return {
      field,
      reason: `${reason}, or choose the rows and columns below`,
      needsSettings: true,
    };
  }
  if (reason.startsWith("'?'")) {
    return { field, reason: `${reason}; give every tile its number, or press Shuffle` };
  }
  // The library's advice for a file of many boards is no use in a field.
  const advice = "; write one board here, and nothing else";
  return { field, reason: reason.replace(/;.*\b(header|file|label|line of its own)\b.*/, advice) };
}

/**
 * A field is at fault if the question can be read without it.
 * @param {Question} question
 * @param {{rows: number, columns: number}} size
 * @param {unknown} error
 * @returns {Promise<Fault>}
 */
export async function faultIn(question, size, error) {
  /** @param {Partial<Question>} change */
  const readsWith = (change) =>
    readingOf({ ...question, ...change }, size).then(Boolean, lacksShape);
  const reason = reasonOf(error);
  if (lacksShape(error) && question.board) return faultInBoard(question.board, error);
  if (question.lock && (await readsWith({ lock: "" }))) return { field: "lock", reason };
  if (isNamed(question.goal)) return faultInBoard(question.board, error);
  if (!question.goal.trim()) return { field: "goal", reason: "there is no goal; write one here" };
  if (reason.startsWith("in the goal") || (await readsWith({ goal: EMPTY.goal, lock: "" }))) {
    return {
      field: "goal",
      reason: reason.replace(/; give a board, standard.*/, "; write a board"),
    };
  }
  return faultInBoard(question.board, error);
}
