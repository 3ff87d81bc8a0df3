// Only compiled: the package's types must accept these, and refuse the last two.
import { open, read, TilebaseError, type Move } from "tilebase";

const puzzle = await open("4x4", { goal: "fringe", rules: "multi" });
const solution = await puzzle.solve(await puzzle.random({ depth: 9 }), {
  signal: AbortSignal.timeout(1000),
  onProgress: (progress) => (progress.phase === "tables" ? progress.fraction : progress.lowerBound),
});
export const moves: Move[] = solution.solvable ? solution.moves : [];
export const distance: number | null = await puzzle.distance(new Uint8Array(16));
export const rows: number = (await read([[1, "?"], ["?", 0]], { goal: "row" })).board.rows;
export const least: number[] = (await puzzle.distances([[1, "=", 0]])).map((found) =>
  typeof found === "number" ? found : (found?.lowerBound ?? Infinity),
);
export const saved: number = (await (await open("4x4", { lock: [1, 2] })).improve("", "")).replaced[0].first;
export const isSlow = (error: unknown) => error instanceof TilebaseError && error.code === "out_of_time";

// @ts-expect-error: there are no such rules
await open("4x4", { rules: "knight" });
// @ts-expect-error: it may be unsolvable
export const length: number = solution.length;
