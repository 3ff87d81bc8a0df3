/**
 * The board after a move, or null if the blank would leave it.
 * @param {Board} board
 * @param {Move} way
 * @returns {number[] | null}
 */
export function move(board: Board, way: Move): number[] | null;
/**
 * Every move that starts a shortest path. There is none at the goal, or if it cannot be reached.
 * @param {Board} board
 * @returns {Move[]}
 */
export function bestMoves(board: Board): Move[];
/**
 * The first shortest path in the order L, U, R, D, or null if the goal cannot be reached.
 * @param {Board} board
 * @returns {Move[] | null}
 */
export function solve(board: Board): Move[] | null;
/**
 * The fewest moves to the goal, or null if it cannot be reached.
 * @param {Board} board
 * @returns {number | null}
 */
export function distance(board: Board): number | null;
/**
 * A board drawn uniformly from those at exactly this distance.
 * @param {number} depth
 * @param {() => number} [random] gives a number from 0 up to 1, as Math.random does
 * @returns {number[]}
 */
export function scramble(depth: number, random?: () => number): number[];
/**
 * The tiles row by row, with 0 for the blank: [1, 2, 3, 4, 5, 0], [[1, 2, 3], [4, 5, 0]] or "123450".
 * @typedef {ArrayLike<number> | ReadonlyArray<ReadonlyArray<number>> | string} Board
 */
/**
 * The way the blank goes.
 * @typedef {"L" | "U" | "R" | "D"} Move
 */
/** @type {number} */
export const rows: number;
/** @type {number} */
export const columns: number;
/** @type {ReadonlyArray<number>} */
export const goal: ReadonlyArray<number>;
/**
 * How many boards lie at each distance.
 * @type {ReadonlyArray<number>}
 */
export const counts: ReadonlyArray<number>;
/** @type {number} */
export const maxDepth: number;
/**
 * The tiles row by row, with 0 for the blank: [1, 2, 3, 4, 5, 0], [[1, 2, 3], [4, 5, 0]] or "123450".
 */
export type Board = ArrayLike<number> | ReadonlyArray<ReadonlyArray<number>> | string;
/**
 * The way the blank goes.
 */
export type Move = "L" | "U" | "R" | "D";
