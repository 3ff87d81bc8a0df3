// The installed package, against published distances and the native programs.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { close, forgetTables, open, read, TilebaseError } from "tilebase";

/** @param {string} name */
const fromCheckout = (name) => readFileSync(`${process.env.TILEBASE_CHECKOUT}/${name}`, "utf8");

/** @param {string} name */
const published = (name) =>
  fromCheckout(`data/boards/${name}.tsv`).trim().split("\n").map((line) => line.split("\t"));

/**
 * @param {string} program
 * @param {string[]} words
 * @param {string} [input]
 */
const native = (program, words, input) =>
  spawnSync(program, words, { input, encoding: "utf8" }).stdout.trim().split("\n");

/**
 * @param {Promise<unknown>} call
 * @param {string} code
 * @param {RegExp} message
 */
const refused = (call, code, message) => assert.rejects(call, { name: "TilebaseError", code, message });

const KORF = published("korf-100");
const HARDEST = published("4x4-hardest")[0][0];

test("the package is under 1.5 MB, unpacked", () => {
  const folder = "node_modules/tilebase";
  const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(`${folder}/${name}`).size, 0);
  assert.ok(bytes > 100_000 && bytes < 1_500_000, `${bytes} bytes`);
});

test("the manual's example prints what it shows, and Node then exits", () => {
  const [, code] = /```js\n(.*?)```/s.exec(fromCheckout("docs/javascript.md"));
  const shown = [...code.matchAll(/\/\/ (.*)/g)].map((match) => `${match[1]}\n`).join("");
  assert.equal(execFileSync("node", ["--input-type=module", "-e", code], { encoding: "utf8" }), shown);
});

test("Korf's hundred have their published distances, and the tables come once", async () => {
  const puzzle = await open("4x4", { goal: "blank-first" });
  const fractions = [];
  const onProgress = (progress) => progress.phase === "tables" && fractions.push(progress.fraction);
  const distances = await puzzle.distances(KORF.map(([board]) => board), { timeLimit: 0, onProgress });
  assert.deepEqual(distances, KORF.map(([, distance]) => Number(distance)));
  assert.ok(fractions.length > 2);
  assert.equal(fractions.indexOf(1), fractions.length - 1);
});

for (const [shape, goal, rules, depth] of [
  ["2x2", "standard", "single"],
  ["3x3", "spiral", "single"],
  ["3x3", "standard", "multi"],
  ["4x2", "blank-first", "diagonal"],
  ["2x5", "standard", "multi"],
  ["3x4", "standard", "single"],
  ["4x4", "spiral", "single", 40],
  ["4x4", "standard", "multi", 14],
  ["4x4", "row", "single"],
  ["3x3", "1 1 2/2 0 3/3 4 4", "single"],
  ["5x5", "standard", "single", 25],
]) {
  test(`${shape} to ${goal} under ${rules} rules has the native paths`, async () => {
    const puzzle = await open(shape, { goal, rules });
    const boards = [];
    for (let seed = 0; seed < 4; ++seed) boards.push(await puzzle.random({ seed, depth }));
    const words = ["--file", "-", "--json", "--time-limit", "0", "--goal", goal, "--rules", rules];
    const input = boards.map((board) => `${board.text}\n`).join("");
    const [byBlank, byTile] = ["blank", "tile"].map((moves) =>
      native("tilebase-lookup", [...words, "--moves", moves], input).map((line) => JSON.parse(line)),
    );
    for (const [at, board] of boards.entries()) {
      const solution = await puzzle.solve(board, { timeLimit: 0 });
      assert.deepEqual(
        [solution.length, solution.optimal, solution.written.blank, solution.written.tile],
        [byBlank[at].distance, true, byBlank[at].moves, byTile[at].moves],
      );
      assert.equal(solution.length, depth ?? solution.moves.length);
      assert.deepEqual((await puzzle.bestMoves(board, { timeLimit: 0 }))[0], solution.moves[0]);
    }
  });
}

test("the 4x4 fringe and multi-tile tables fit, and answer", async () => {
  const fringe = await open("4x4", { goal: "fringe" });
  assert.equal(await fringe.prepare(), true);
  const [distance] = native("tilebase-lookup", [KORF[0][0], "fringe", "--distance", "--time-limit", "0"]);
  assert.equal(await fringe.distance(KORF[0][0]), Number(distance));
  const multi = await open("4x4", { rules: "multi" });
  assert.equal(await multi.prepare(), true);
  const [[board, moves]] = published("4x4-multi");
  assert.equal(await multi.distance(board, { timeLimit: 0 }), Number(moves));
  await forgetTables();
});

test("a seed draws the native board", async () => {
  for (const [shape, depth] of [["3x3", 25], ["4x4", 20]]) {
    const [line] = native("tilebase-stats", ["sample", shape, `--depth=${depth}`, "--seed=5", "--count=1", "--json"]);
    assert.deepEqual(await (await open(shape)).random({ depth, seed: 5 }), (await read(line)).board);
  }
});

test("a path that is not proven says so, and its cells lead to the goal", async () => {
  for (const [shape, rules] of [["7x7", "single"], ["3x12", "multi"], ["6x6", "diagonal"], ["40x40", "single"]]) {
    const puzzle = await open(shape, { rules });
    const { cells } = await puzzle.random({ seed: 1 });
    const solution = await puzzle.solve(cells, { timeLimit: 0.3 });
    assert.ok(!solution.optimal && solution.lowerBound < solution.length);
    await refused(puzzle.distance(cells, { timeLimit: 0.01 }), "out_of_time", /give the option timeLimit/);
    let blank = cells.indexOf(0);
    for (const { cell, tile, blankGoes } of solution.moves) {
      assert.equal(cells[cell], tile);
      const step = (cell - blank) / Number(blankGoes.replace(/\D/g, "") || 1);
      for (; blank !== cell; blank += step) [cells[blank], cells[blank + step]] = [cells[blank + step], 0];
    }
    assert.deepEqual(cells, puzzle.goal.cells);
  }
});

test("boards are read in any form", async () => {
  const board = { rows: 2, cols: 3, cells: [1, 2, 3, 4, 0, 5], text: "123/405" };
  for (const form of ["123/405", "１２３／４_５", [[1, 2, 3], [4, 0, 5]], board, '{"start": [[1,2,3],[4,0,5]]}']) {
    assert.deepEqual((await read(form)).board, board);
  }
  assert.deepEqual((await read(new Uint8Array(board.cells), { shape: "2x3" })).board, board);
  assert.deepEqual((await read(board, { goal: "row" })).goal.cells, [1, 2, 3, "?", "?", "?"]);
  const pair = await read("Start: 283104765\nGoal: 123804765");
  assert.deepEqual([pair.board.text, pair.goal.text, pair.solvable], ["283104765", "123804765", true]);
  assert.match((await read("283104765")).reason, /11 inversions \(odd\).*the goal spiral/);
});

test("whatever is returned reads back as itself", async () => {
  let seed = 0;
  for (const shape of ["2x3", "4x2", "3x3", "2x8", "8x2", "4x4", "4x9"]) {
    for (const goal of ["standard", "spiral", "row"]) {
      const rules = ["single", "multi", "diagonal"][Math.floor((++seed * 4) / 3) % 3];
      const puzzle = await open(shape, { goal, rules });
      const board = await puzzle.random({ depth: 2, seed });
      for (const form of [board, board.text, JSON.parse(JSON.stringify(board))]) {
        const asked = await read(form, { goal: puzzle.goal, rules });
        assert.deepEqual([asked.board, asked.goal], [board, puzzle.goal]);
      }
      assert.deepEqual(await puzzle.distances([board.cells]), [2]);
      for (const [way, answer] of Object.entries((await puzzle.solve(board)).written)) {
        if (answer === null) continue;
        const grade = await puzzle.check(board, answer, { moves: way === "tile" ? way : "blank" });
        assert.deepEqual([grade.verdict, grade.length], ["optimal", 2]);
      }
    }
  }
});

test("a board that is out of reach gets its bounds, and costs the others nothing", async () => {
  const puzzle = await open("5x5");
  const [[hard, distance]] = published("deepcubea-5x5");
  const near = await puzzle.random({ depth: 6, seed: 1 });
  const swapped = near.cells.map((tile) => (tile === 1 || tile === 2 ? 3 - tile : tile));
  const [first, missing, ...rest] = await puzzle.distances([near, hard, swapped, puzzle.goal], { timeLimit: 0.3 });
  assert.deepEqual([first, ...rest], [6, null, 0]);
  assert.deepEqual(Object.keys(missing), ["lowerBound", "upperBound"]);
  assert.ok(0 < missing.lowerBound && missing.lowerBound <= Number(distance));
  assert.ok((missing.upperBound ?? Infinity) >= Number(distance));
});

test("walls and locks give the native paths, and come back as they went", async () => {
  for (const [shape, goal, lock, rules] of [
    ["3x3", "1 2 3/4 = 5/6 7 0", [], "single"],
    ["3x4", "1 2 3 4/5 = 6 7/8 9 10 0", [], "multi"],
    ["4x4", "standard", [1, 2, 3, 4, 5, 9, 13], "single"],
    ["4x4", "1 2 3 4/5 6 7 8/? ? = ?/? ? ? ?", [1, 2, 3, 4], "diagonal"],
  ]) {
    const puzzle = await open(shape, { goal, lock, rules });
    assert.deepEqual(puzzle.goal.locked?.map((cell) => puzzle.goal.cells[cell]) ?? [], lock);
    const board = await puzzle.random({ seed: 3 });
    const words = [board.text, "--goal", goal, "--rules", rules, "--json", ...(lock.length ? [`--lock=${lock}`] : [])];
    const { moves } = JSON.parse(native("tilebase-lookup", words)[0]);
    for (const same of [puzzle, await open(shape, { goal: puzzle.goal, rules })]) {
      assert.equal((await same.solve(board, { timeLimit: 0 })).written.blank, moves);
    }
    assert.deepEqual((await read(board, { goal, lock, rules })).goal, puzzle.goal);
  }
  const plain = await open("3x3");
  assert.deepEqual(await plain.distances([[[1, 2, 3], [4, "=", 0], [6, 7, 5]], "2 1 3/4 = 5/6 7 0"]), [1, null]);
  await refused(read("213456780", { lock: "1" }), "bad_input", /1/);
  await refused(open("3x3", { lock: [1.5] }), "bad_input", /a list of tiles/);
});

test("an answer is improved, and a reply is graded by its marked part", async () => {
  const puzzle = await open("3x3", { goal: "spiral" });
  const { written, optimal, givenLength, replaced } = await puzzle.improve("283104765", "ULDRRL");
  assert.deepEqual([written.blank, optimal, givenLength], ["ULDR", true, 6]);
  assert.equal(replaced.reduce((sum, { first, last, length }) => sum + last + 1 - first - length, 0), 2);
  await refused(puzzle.improve("283104765", "UL"), "bad_input", /goal|solve/);
  const grade = await puzzle.check("283104765", "Up first? <answer>DRULLR</answer>", { moves: "either" });
  assert.deepEqual([grade.verdict, grade.graded, grade.moves, grade.shorter], ["suboptimal", "DRULLR", "tile", "DRUL"]);
  assert.equal((await puzzle.check("283104765", "I would go up first.")).verdict, "error");
});

test("a missing answer claims nothing", async () => {
  const puzzle = await open("3x3");
  for (const missing of [null, undefined, ""]) {
    assert.equal((await puzzle.check("213456780", missing)).verdict, "not_solved");
  }
  assert.equal((await puzzle.check("213456780", "unsolvable")).verdict, "optimal");
});

test("answers are graded, and an unsolvable board is no error", async () => {
  const puzzle = await open("3x3", { goal: "spiral" });
  const { verdict, distance, length, step } = await puzzle.check("283104765", "LRULDR");
  assert.deepEqual([verdict, distance, length, step], ["suboptimal", 4, 6, 1]);
  assert.equal((await puzzle.check("283104765", "DRUL", { moves: "tile" })).verdict, "optimal");
  assert.equal(await puzzle.distance("123456780"), null);
  assert.deepEqual(await puzzle.bestMoves("123456780"), []);
  assert.equal((await puzzle.solve("123456780")).solvable, false);
});

test("bad input is refused with its remedy", async () => {
  const puzzle = await open("3x3");
  await assert.rejects(open(4), TilebaseError);
  await refused(open("4x4", { rules: "knight" }), "bad_input", /single, multi.*diagonal/);
  await refused(open("4x4", { threads: 2 }), "bad_input", /no option threads/);
  await refused(read("123405"), "ambiguous", /give the option shape/);
  await assert.rejects(read("123405"), { reason: /^(?!.*option).*no shape/, options: { shape: "ROWSxCOLS" } });
  await refused(puzzle.solve("123456580"), "bad_input", /5 appears twice/);
  await refused(puzzle.solve("123456780\0 9"), "bad_input", /NUL/);
  await refused(puzzle.solve([1, 2.5]), "bad_input", /whole number/);
  await refused(puzzle.solve(null), "bad_input", /must be text/);
  await refused(puzzle.distances(["123456780", "12"]), "bad_input", /index 1/);
  await refused(puzzle.solve("123456780", { timeLimit: -1 }), "bad_input", /seconds/);
  await refused(puzzle.random({ depth: 32 }), "bad_input", /greatest depth is 31/);
  assert.equal(await puzzle.distance("867254301"), 31);
});

test("a search is cancelled, while texts are still read, and its tables stay", async () => {
  const puzzle = await open("4x4");
  await puzzle.prepare();
  const [running, queued] = [new AbortController(), new AbortController()];
  const onProgress = () => read("12/30").then(() => running.abort());
  const hardest = (await read(HARDEST)).board;
  const search = puzzle.solve(hardest, { timeLimit: 0, signal: running.signal, onProgress });
  const dropped = puzzle.solve(hardest, { timeLimit: 0, signal: queued.signal });
  const next = puzzle.prepare({ onProgress: () => assert.fail("the tables were made again") });
  queued.abort(new Error("not wanted"));
  await assert.rejects(dropped, /not wanted/);
  await assert.rejects(search, { name: "AbortError" });
  assert.equal(await next, true);
  await assert.rejects(puzzle.solve(hardest, { signal: running.signal }), { name: "AbortError" });

  await refused(puzzle.solve(hardest, { timeLimit: 0, onProgress: close }), "cancelled", /closed/);
  assert.equal(await puzzle.distance(puzzle.goal), 0);
});
