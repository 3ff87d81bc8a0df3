// Answers requests, one at a time.
import { TilebaseError } from "./error.js";
import { serve } from "./host.js";
import { Library, NONE, orNull } from "./library.js";
import { folderFor } from "./shelf.js";

/**
 * @typedef {import("./index.js").Progress} Progress
 * @typedef {object} Request
 * @property {"describe" | "read" | "distance" | "distances" | "solve" | "bestMoves" | "check" |
 *   "improve" | "random" | "prepare"} name
 * @property {import("./shelf.js").Subject} subject
 * @property {string} [key] of its tables, if it uses any
 * @property {import("./store.js").TableFile[]} [tables] in answer to `needs`
 * @property {string} [board]
 * @property {string[]} [boards]
 * @property {string} [answer]
 * @property {string} [moves]
 * @property {number} [depth]
 * @property {number} [seed]
 * @property {number} [timeLimit]
 *
 * @typedef {Pick<TilebaseError, "code" | "message"> & Partial<TilebaseError>} Failure
 * @typedef {{ value: unknown } | { error: Failure }
 *   | { progress: Progress } | { needs: string }
 *   | { key: string, made: import("./store.js").TableFile }} Reply
 */

const PROGRESS_STEP = 0.01;

/** @type {Record<Request["name"], (c: Library, request: Request, puzzle: number) => unknown>} */
const ANSWERS = {
  describe(c, { subject: { shape, goal, lock, rules } }) {
    const puzzle = c.ask("open_locked", shape, goal, lock, rules, "");
    const key = c.text(c.wasm._tilebase_table_key(puzzle));
    const board = c.board(c.wasm._tilebase_goal(puzzle));
    c.wasm._tilebase_close(puzzle);
    return { key, goal: board, rules: rules?.toLowerCase() ?? "single" };
  },
  read: (c, { board, subject: { shape, goal, lock, rules } }) =>
    c.take(c.ask("read_locked", board, shape, goal, lock, rules), c.question),
  distance: (c, { board }, puzzle) => orNull(c.ask("distance", puzzle, board)),
  distances: (c, { boards = [] }, puzzle) =>
    boards.map((board, at) => {
      try {
        return c.distanceOrBounds(puzzle, board);
      } catch (error) {
        if (!(error instanceof TilebaseError)) throw error;
        const [message, reason] = [error.message, error.reason].map(
          (text) => `the board at index ${at}: ${text}`,
        );
        throw new TilebaseError(error.code, message, { reason, options: error.options });
      }
    }),
  solve: (c, { board }, puzzle) => c.take(c.ask("solve", puzzle, board), c.path),
  bestMoves: (c, { board }, puzzle) => c.take(c.ask("best_moves", puzzle, board), c.moves),
  check: (c, { board, answer, moves }, puzzle) =>
    c.take(c.ask("check", puzzle, board, answer, moves), c.grade),
  improve: (c, { board, answer, moves }, puzzle) =>
    c.take(c.ask("improve", puzzle, board, answer, moves), c.improvement),
  random: (c, { depth = NONE, seed = 0 }, puzzle) =>
    c.take(c.ask("random", puzzle, depth, BigInt(seed)), c.board),
  prepare: (c, _, puzzle) => c.ask("prepare", puzzle) === 1,
};

/** @type {Promise<Library>} */
let starting;
/** @type {(progress: Progress) => void} */
let onProgress;

/**
 * @param {Request} request
 * @param {import("./host.js").Port} port
 * @returns {Promise<Reply>}
 */
async function reply(request, port) {
  const c = await starting;
  const { name, key } = request;
  if (key === undefined) return { value: ANSWERS[name](c, request, 0) };
  const folder = folderFor(c, key, request.tables);
  if (!folder) return { needs: key };
  const puzzle = folder.puzzle(request.subject);
  c.call("set_time_limit", puzzle, request.timeLimit ?? NONE);
  let reported = -1;
  onProgress = (progress) => {
    if (progress.phase === "tables") {
      const isWhole = progress.fraction === 1;
      if (!isWhole && Math.abs(progress.fraction - reported) < PROGRESS_STEP) return;
      reported = progress.fraction;
      // They leave at once, since the search that follows may be cancelled.
      for (const made of isWhole ? folder.newTables() : []) port.send({ key, made }, [made.bytes.buffer]);
    }
    port.send({ progress });
  };
  return { value: ANSWERS[name](c, request, puzzle) };
}

// The first message brings the WebAssembly, and the rest are requests.
serve(async (request, port) => {
  if (typeof request === "string") {
    starting = Library.start(request, (progress) => onProgress(progress));
    return starting.catch(() => {}); // each request is told
  }
  try {
    port.send(await reply(request, port));
  } catch (error) {
    const { code, message, reason, options } =
      error instanceof TilebaseError
        ? error
        : new TilebaseError("internal", `the WebAssembly failed: ${error}`);
    port.send({ error: { code, message, reason, options } });
  }
});
