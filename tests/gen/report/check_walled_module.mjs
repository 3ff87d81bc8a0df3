// Checks puzzle.mjs, in the current folder, on every arrangement of its tiles, against a plain search.
// The argument is its goal.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";

const puzzle = await import(pathToFileURL("puzzle.mjs").href);
const { goal, columns } = puzzle;
const written = process.argv[2].split(/[ /]/);
const open = [...goal.keys()].filter((cell) => !written[cell].startsWith("="));

/**
 * @param {number} one
 * @param {number} other
 */
const touch = (one, other) =>
  Math.hypot((one % columns) - (other % columns), ~~(one / columns) - ~~(other / columns)) === 1;

/**
 * @param {number[]} tiles
 * @param {number} one
 * @param {number} other
 */
const exchanged = (tiles, one, other) => tiles.with(one, tiles[other]).with(other, tiles[one]);

const distances = new Map([[goal.join(), 0]]);
for (const [board, distance] of distances) {
  const tiles = board.split(",").map(Number);
  const blank = tiles.indexOf(0);
  for (const cell of open.filter((other) => touch(blank, other))) {
    const next = exchanged(tiles, blank, cell).join();
    if (!distances.has(next)) distances.set(next, distance + 1);
  }
}
assert.equal(
  puzzle.counts.reduce((sum, count) => sum + count),
  distances.size,
);

/**
 * @param {number[]} tiles
 * @param {number[]} cells those whose tiles are still to be chosen
 */
function checkArrangements(tiles, cells) {
  for (const cell of cells) checkArrangements(exchanged(tiles, cells[0], cell), cells.slice(1));
  if (cells.length) return;
  const distance = distances.get(tiles.join()) ?? null;
  assert.equal(puzzle.distance(tiles), distance, tiles.join());
  const nearer = [..."LURD"].filter(
    (way) => distances.get(puzzle.move(tiles, way)?.join()) < distance,
  );
  assert.deepEqual(puzzle.bestMoves(tiles), nearer);
}
checkArrangements([...goal], open);

const deepest = puzzle.scramble(puzzle.maxDepth);
assert.equal(distances.get(deepest.join()), puzzle.maxDepth);
assert.equal(puzzle.distance(deepest.join(" ").replaceAll("-2", "=")), puzzle.maxDepth);
assert.throws(() => puzzle.distance(exchanged(deepest, goal.indexOf(-2), open[0])), RangeError);
