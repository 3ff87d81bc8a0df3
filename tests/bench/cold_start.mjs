// cold_start.mjs PACKAGE-FOLDER: proves Korf's first ten in WebAssembly, with no table to begin with,
// and prints the time since Node started.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { open } = await import(pathToFileURL(`${process.argv[2]}/index.js`).href);
const korf = readFileSync(new URL("../../data/boards/korf-100.tsv", import.meta.url), "utf8");

const puzzle = await open("4x4", { goal: "blank-first" });
for (const line of korf.split("\n").slice(0, 10)) {
  const [board, distance] = line.split("\t");
  assert.equal(await puzzle.distance(board, { timeLimit: 0 }), Number(distance));
}
const { user, system } = process.cpuUsage();
const seconds = (/** @type {number} */ value) => `${value.toFixed(2)} s`;
console.log(
  `Korf's first ten in WebAssembly, from a cold start: ${seconds(process.uptime())}` +
    ` (${seconds((user + system) / 1e6)} of CPU, ${Math.round(process.resourceUsage().maxRSS / 1000)} MB)`,
);
