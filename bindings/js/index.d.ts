// Optimal answers for sliding-tile puzzles, in Node and in browsers. docs/javascript.md describes it.

/** `multi` slides a line of tiles as one move; under `diagonal` the blank also moves diagonally. */
export type Rules = "single" | "multi" | "diagonal";

/** 0 is the blank. `"?"` is a tile that the goal does not name, and `"="` is a wall. */
export type Cell = number | "?" | "=";

export interface Board {
  rows: number;
  cols: number;
  /** Row by row. A goal whose blank may end anywhere has no 0. */
  cells: Cell[];
  /** One line that reads back as the same board. */
  text: string;
  /** The cells whose tiles are locked, counted from 0; absent if there are none. */
  locked?: number[];
}

/** Text in any of tilebase's forms, or cells, flat or in rows. */
export type BoardLike = string | Board | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

export interface Move {
  /** Where the blank ends, which is the cell that a player would tap. */
  cell: number;
  /** The tile in that cell; in a line of tiles, the farthest. */
  tile: Cell;
  /** The way the blank goes: "L", "UL", "R2". */
  blankGoes: string;
  /** The way the tiles go. */
  tileGoes: string;
}

export interface Solved {
  solvable: true;
  length: number;
  /** Whether it is proven that no path is shorter. If not, the time ran out. */
  optimal: boolean;
  lowerBound: number;
  moves: Move[];
  /** The path in each convention. It has no `numbers` if the board has tiles that are alike. */
  written: { blank: string; tile: string; numbers: string | null };
}

export interface Unsolvable {
  solvable: false;
  reason: string;
}

export type Solution = Solved | Unsolvable;

/** In the place of a distance that was not proven in time. The board is solvable. */
export interface OutOfReach {
  lowerBound: number;
  /** The length of the shortest path that was found, if any was. */
  upperBound: number | null;
}

/** Moves `first` to `last` of an answer, counted from 1, can be done in `length`. */
export interface Stretch {
  first: number;
  last: number;
  length: number;
}

export interface Improvement extends Solved {
  givenLength: number;
  /** In order. The answer's other moves are kept. */
  replaced: Stretch[];
}

export interface Grade {
  /** `valid` solves the board, where the optimum is out of reach. `error` could not be read. */
  verdict: "optimal" | "suboptimal" | "valid" | "illegal" | "not_solved" | "error";
  /** The optimum, if there is one and it is known. */
  distance: number | null;
  /** The answer's legal moves; null for a claim that there is no path. */
  length: number | null;
  /** From 1: the illegal move, or the first wasted one. */
  step: number | null;
  explanation: string;
  /** The answer's text: of a model's reply, only the part that is marked as its answer. */
  graded: string;
  /** How its moves were read. */
  moves: "blank" | "tile" | "numbers" | "boards" | null;
  /** If it is suboptimal, the best path found: the blank's directions, unless it has the tile's. */
  shorter: string | null;
}

export type Progress =
  /** Tables are being made; `fraction` goes from 0 to 1. */
  | { phase: "tables"; fraction: number }
  /** A search has shown that no path is shorter than `lowerBound`. */
  | { phase: "search"; lowerBound: number };

export interface Watching {
  /** Aborting rejects the call at once, with the signal's reason. Finished tables are kept. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export interface CallOptions extends Watching {
  /** In seconds, with any making of tables; 0 is none. By default 10, or 2 where no proof is near. */
  timeLimit?: number;
}

export interface AnswerOptions extends CallOptions {
  /** Whose directions the answer has; by default the blank's. */
  moves?: "blank" | "tile" | "either";
}

export interface OpenOptions {
  /**
   * A board, or standard (the default), blank-first, spiral, row, column or fringe. A name takes the
   * walls of each board that is asked about.
   */
  goal?: BoardLike;
  /** Tiles that are home and may not move: [1, 2, 3], or text such as "1-5,6,11". */
  lock?: ArrayLike<number> | string;
  rules?: Rules;
}

/** Calls run in a worker, one after another. A puzzle holds nothing that needs closing. */
export interface Puzzle {
  readonly rows: number;
  readonly cols: number;
  readonly rules: Rules;
  readonly goal: Board;

  /** The fewest moves, or null if the board is unsolvable. Rejects with `out_of_time`. */
  distance(board: BoardLike, options?: CallOptions): Promise<number | null>;

  /** The same for many boards. The time limit is for each, and one that reaches it gets its bounds. */
  distances(boards: readonly BoardLike[], options?: CallOptions): Promise<(number | null | OutOfReach)[]>;

  /** An optimal path; or, if the time runs out, the shortest that was found. */
  solve(board: BoardLike, options?: CallOptions): Promise<Solution>;

  /** Every move that leads nearer; none at the goal, or if unsolvable. Rejects with `out_of_time`. */
  bestMoves(board: BoardLike, options?: CallOptions): Promise<Move[]>;

  /**
   * Replays an answer and grades it. A missing one is `not_solved`; "unsolvable" claims that there is
   * no path.
   */
  check(board: BoardLike, answer: string | null | undefined, options?: AnswerOptions): Promise<Grade>;

  /** A path that is no longer than the answer. Rejects with `bad_input` unless that solves the board. */
  improve(board: BoardLike, answer: string, options?: AnswerOptions): Promise<Improvement>;

  /** A solvable board, drawn uniformly from those at `depth`, or from all. A seed repeats it. */
  random(options?: CallOptions & { depth?: number; seed?: number }): Promise<Board>;

  /** Makes the tables now, and not when searches have earned them. False if it can have none. */
  prepare(options?: Watching): Promise<boolean>;
}

/** `shape` is rows by columns, as in "4x4". This makes no tables, and never waits for a search. */
export function open(shape: string, options?: OpenOptions): Promise<Puzzle>;

export interface Question {
  board: Board;
  goal: Board;
  rules: Rules;
  solvable: boolean;
  /** Why it is unsolvable; otherwise null. */
  reason: string | null;
}

/**
 * Reads a board and its goal; with no `shape`, they give it. A text may bring its own goal and rules,
 * as JSON or under labels such as "Goal:", and those come first. This never waits for a search.
 */
export function read(board: BoardLike, options?: OpenOptions & { shape?: string }): Promise<Question>;

/** Stops the workers and frees their memory. Calls under way reject; later ones start afresh. */
export function close(): void;

/** The same, and removes the tables that were kept. */
export function forgetTables(): Promise<void>;

/** The size of the tables that are kept. */
export function keptBytes(): Promise<number>;

export type ErrorCode =
  | "bad_input"
  | "ambiguous"
  | "past_limit"
  | "bad_table"
  | "no_room"
  | "failed_io"
  | "out_of_time"
  | "cancelled"
  | "internal";

/** Its `message` is the cause and then the remedy, which may name an option of this package. */
export class TilebaseError extends Error {
  constructor(code: ErrorCode, message: string, parts?: Partial<Pick<TilebaseError, "reason" | "options">>);
  readonly code: ErrorCode;
  /** The message without those options, to show to someone who does not write the code. */
  readonly reason: string;
  /** The options that it asks for, with a value for each; in capitals if you must choose it. */
  readonly options: Record<string, string>;
}
