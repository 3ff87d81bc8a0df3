/** @typedef {import("./index.js").ErrorCode} ErrorCode */

export class TilebaseError extends Error {
  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{reason?: string, options?: Record<string, string>}} [parts] of the message
   */
  constructor(code, message, { reason = message, options = {} } = {}) {
    super(message);
    this.name = "TilebaseError";
    this.code = code;
    this.reason = reason;
    this.options = options;
  }
}
