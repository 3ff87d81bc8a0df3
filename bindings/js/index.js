// The package's functions, which index.d.ts describes. Each hands a request to a worker.
import { asBoard, asOptions, asText, refuse } from "./arguments.js";
import { Runner } from "./runner.js";
import { forget } from "./store.js";

export { TilebaseError } from "./error.js";
export { keptBytes } from "./store.js";

/** @typedef {typeof import("./index.js")} Declared */

const solver = new Runner();
const reader = new Runner(); // its worker starts only if a text comes during a search
const whicheverIsFree = () => (solver.isIdle ? solver : reader);

/** @type {Declared["open"]} */
export async function open(shape, openOptions) {
  const given = asOptions(openOptions, ["goal", "lock", "rules"]);
  const subject = { ...given, shape: asText("shape", shape) };
  const { key, goal, rules } = await whicheverIsFree().call({ name: "describe", subject });

  /**
   * @param {import("./worker.js").Request["name"]} name
   * @param {object} inputs
   * @param {unknown} options
   * @param {string[]} [names] of the options, beyond those of every call
   */
  const ask = (name, inputs, options, names = ["timeLimit"]) => {
    const { signal, onProgress, ...rest } = asOptions(options, [...names, "signal", "onProgress"]);
    return solver.call({ name, subject, key, ...inputs, ...rest }, { signal, onProgress });
  };
  /** @param {unknown} board */
  const about = (board) => ({ board: asBoard("the board", board) });

  return {
    rows: goal.rows,
    cols: goal.cols,
    rules,
    goal,
    distance: async (board, options) => ask("distance", about(board), options),
    async distances(list, options) {
      if (!Array.isArray(list)) refuse("the boards", "an array", list);
      const boards = Array.from(list, (board, at) => asBoard(`the board at index ${at}`, board));
      return ask("distances", { boards }, options);
    },
    solve: async (board, options) => ask("solve", about(board), options),
    bestMoves: async (board, options) => ask("bestMoves", about(board), options),
    async check(board, answer, options) {
      const inputs = { ...about(board), answer: asText("the answer", answer ?? "null") };
      return ask("check", inputs, options, ["moves", "timeLimit"]);
    },
    async improve(board, answer, options) {
      const inputs = { ...about(board), answer: asText("the answer", answer) };
      return ask("improve", inputs, options, ["moves", "timeLimit"]);
    },
    async random(options) {
      const seed = Math.floor(Math.random() * 2 ** 53);
      return ask("random", { seed }, options, ["depth", "seed", "timeLimit"]);
    },
    prepare: async (options) => ask("prepare", {}, options, []),
  };
}

/** @type {Declared["read"]} */
export async function read(board, options) {
  const subject = asOptions(options, ["shape", "goal", "lock", "rules"]);
  return whicheverIsFree().call({ name: "read", subject, board: asBoard("the board", board) });
}

/** @type {Declared["close"]} */
export function close() {
  solver.close();
  reader.close();
}

/** @type {Declared["forgetTables"]} */
export async function forgetTables() {
  close();
  await forget();
}
