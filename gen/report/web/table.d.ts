// What `tilebase-stats export --format js` writes in place of puzzle.js's import.
export const table: {
  rows: number;
  columns: number;
  goal: number[];
  locked: number[];
  counts: number[];
  bits: string;
};
