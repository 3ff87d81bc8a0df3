// One worker, and the calls that wait for it. WebAssembly cannot hear a message while it runs, and
// shared memory needs special headers, so a call is cancelled by ending its worker.
import { TilebaseError } from "./error.js";
import { startWorker } from "./host.js";
import * as store from "./store.js";

/**
 * @typedef {import("./worker.js").Request} Request
 * @typedef {import("./worker.js").Reply} Reply
 * @typedef {import("./index.js").Watching} Watching
 * @typedef {object} Call
 * @property {Request} request
 * @property {(value: any) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {Watching["onProgress"]} onProgress
 * @property {boolean} [wasRetried]
 */

// A cancelled call that ends within this saves starting a worker and loading its tables again.
const GRACE_MS = 100;

export class Runner {
  /** @type {Call[]} the first is running */
  #calls = [];
  /** @type {Promise<import("./host.js").WorkerPort> | null} */
  #worker = null;

  get isIdle() {
    return this.#calls.length === 0;
  }

  /**
   * @param {Request} request
   * @param {Watching} [watching]
   * @returns {Promise<any>}
   */
  call(request, { signal, onProgress } = {}) {
    signal?.throwIfAborted();
    let abort = () => {};
    return new Promise((resolve, reject) => {
      const call = { request, resolve, reject, onProgress };
      abort = () => this.#cancel(call, signal?.reason);
      signal?.addEventListener("abort", abort);
      if (this.#calls.push(call) === 1) this.#send();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  close() {
    this.#stopWorker();
    for (const call of this.#calls.splice(0)) {
      call.reject(new TilebaseError("cancelled", "tilebase was closed; ask again"));
    }
  }

  /**
   * @param {Call} call
   * @param {unknown} reason
   */
  #cancel(call, reason) {
    call.reject(reason);
    call.onProgress = undefined;
    const at = this.#calls.indexOf(call);
    if (at > 0) this.#calls.splice(at, 1);
    if (at !== 0) return;
    setTimeout(() => {
      if (this.#calls[0] !== call) return;
      this.#stopWorker();
      this.#next();
    }, GRACE_MS);
  }

  #stopWorker() {
    this.#worker?.then((port) => port.stop()).catch(() => {});
    this.#worker = null;
  }

  #startWorker() {
    /** @param {string} reason */
    const fail = (reason) => {
      if (this.#worker !== worker) return;
      this.#receive({ error: { code: "internal", message: `the worker failed: ${reason}` } });
    };
    /** @param {Reply} reply */
    const receive = (reply) => this.#worker === worker && this.#receive(reply);
    // This module is nearly all of the package, so a page does not wait for it until it asks.
    const worker = import("./embedded.js").then(async ({ script, packedWasm }) => {
      const port = await startWorker(script, receive, fail);
      port.send(packedWasm);
      return port;
    });
    worker.catch((error) => fail(error.message));
    return worker;
  }

  /** @param {Promise<import("./store.js").TableFile[]>} [loading] */
  async #send(loading) {
    const { request } = this.#calls[0];
    const worker = (this.#worker ??= this.#startWorker());
    const [port, tables] = await Promise.all([worker.catch(() => null), loading]);
    if (this.#worker !== worker) return;
    port?.keepAlive(true);
    port?.send({ ...request, tables }, tables?.map((file) => file.bytes.buffer));
  }

  #next() {
    this.#calls.shift();
    if (!this.isIdle) this.#send();
    else this.#worker?.then((port) => port.keepAlive(!this.isIdle));
  }

  /** @param {Reply} reply */
  #receive(reply) {
    const call = this.#calls[0];
    if (!call) return this.#stopWorker(); // only a failure comes unasked
    if ("progress" in reply) return this.#report(call, reply.progress);
    if ("made" in reply) return store.keep(reply.key, reply.made);
    if ("needs" in reply) return this.#send(store.kept(reply.needs));
    if ("value" in reply) {
      store.settled().then(() => call.resolve(reply.value));
      return this.#next();
    }
    const { code, message } = reply.error;
    // A new worker has none of the old one's tables, and a worker that crashed cannot go on.
    if (code === "bad_table" || code === "internal") this.#stopWorker();
    if (code === "bad_table" && !call.wasRetried) {
      call.wasRetried = true;
      return this.#send(store.forget(call.request.key).then(() => []));
    }
    call.reject(new TilebaseError(code, message, reply.error));
    this.#next();
  }

  /**
   * @param {Call} call
   * @param {import("./index.js").Progress} progress
   */
  #report(call, progress) {
    try {
      call.onProgress?.(progress);
    } catch (error) {
      this.#cancel(call, error);
    }
  }
}
