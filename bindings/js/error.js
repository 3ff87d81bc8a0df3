/** @typedef {import("./index.js").ErrorCode} ErrorCode */

export class TilebaseError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.name = "TilebaseError";
    this.code = code;
  }
}
