// Checks puzzle.mjs against states.csv and tilebase-lookup's answers, all in the current folder.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const puzzle = await import(pathToFileURL("puzzle.mjs").href);

/** @param {string} name */
const linesOf = (name) => readFileSync(name, "utf8").trimEnd().split("\n");

const states = linesOf("states.csv").slice(1);
const answers = linesOf("answers").map((line) => JSON.parse(line));
const arrangements = puzzle.goal.reduce((product, _, cell) => product * (cell + 1), 1);
assert.equal(states.length, arrangements / 2);
assert.equal(answers.length, states.length);

states.forEach((line, rank) => {
  const [board, distance, best] = line.split(",");
  const answer = answers[rank];
  assert.equal(answer.rank, rank);
  assert.equal(puzzle.distance(board), Number(distance));
  assert.equal(puzzle.bestMoves(answer.start).join(" "), best);
  assert.equal(puzzle.solve(answer.start).join(""), answer.moves);
  const swapped = answer.start.map((tile) => (tile === 1 || tile === 2 ? 3 - tile : tile));
  assert.equal(puzzle.distance(swapped), null);
  assert.deepEqual(puzzle.bestMoves(swapped), []);
});

// Evenly spaced random numbers reach each board of a depth once, so a scramble is uniform.
puzzle.counts.forEach((count, depth) => {
  const drawn = Array.from({ length: count }, (_, at) =>
    puzzle.scramble(depth, () => (at + 0.5) / count).join(""),
  );
  const expected = answers.filter((answer) => answer.distance === depth);
  assert.deepEqual(drawn.sort(), expected.map((answer) => answer.start.join("")).sort());
});

const deepest = puzzle.scramble(puzzle.maxDepth);
const grid = Array.from({ length: puzzle.rows }, (_, row) =>
  deepest.slice(row * puzzle.columns, (row + 1) * puzzle.columns),
);
assert.equal(puzzle.distance(grid), puzzle.maxDepth);
assert.equal(puzzle.distance(Uint8Array.from(deepest)), puzzle.maxDepth);
assert.deepEqual(puzzle.solve(deepest).reduce(puzzle.move, deepest), puzzle.goal);

for (const board of [null, 5, "", "12", [...deepest, 0], deepest.map(() => 1)]) {
  assert.throws(() => puzzle.distance(board), RangeError);
}
for (const depth of [-1, 1.5, "3", puzzle.maxDepth + 1]) {
  assert.throws(() => puzzle.scramble(depth), RangeError);
}
assert.throws(() => puzzle.move(deepest, "up"), RangeError);
