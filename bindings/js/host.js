// What differs between Node and a browser: how to start a worker, talk to it, and read a file.

/**
 * @typedef {object} Port
 * @property {(message: unknown, buffers?: ArrayBuffer[]) => void} send
 * @typedef {Port & { keepAlive(wanted: boolean): void, stop(): void }} WorkerPort
 */

// Electron's pages have both, and take the browser's way.
const IN_NODE = "process" in globalThis && !("location" in globalThis);

/**
 * Hidden from bundlers, which would look for it in a browser's build.
 * @param {string} name
 * @returns {Promise<any>}
 */
const fromNode = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

/**
 * @param {(message: any) => void} onMessage
 * @param {(reason: string) => void} onFailure
 * @returns {Promise<WorkerPort>}
 */
export async function startWorker(onMessage, onFailure) {
  if (IN_NODE) {
    const threads = await fromNode("worker_threads");
    const file = "worker.js";
    // The application's own flags, such as --input-type, are not for this script.
    const thread = new threads.Worker(new URL(file, import.meta.url), { execArgv: [] });
    thread.on("message", onMessage);
    thread.on("error", (/** @type {Error} */ error) => onFailure(error.message));
    return {
      send: (message, buffers) => thread.postMessage(message, buffers),
      keepAlive: (wanted) => (wanted ? thread.ref() : thread.unref()),
      stop: () => thread.terminate(),
    };
  }
  const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onFailure(event.message ?? "its script did not load");
  return {
    send: (message, transfer) => worker.postMessage(message, { transfer }),
    keepAlive: () => {},
    stop: () => worker.terminate(),
  };
}

/**
 * The worker's own end. A browser drops messages that come before there is a listener, so this must
 * be called as the script starts.
 * @param {(message: any, port: Port) => void} onMessage
 */
export async function serve(onMessage) {
  const scope = IN_NODE ? (await fromNode("worker_threads")).parentPort : globalThis;
  /** @type {Port} */
  const port = { send: (message, buffers = []) => scope.postMessage(message, buffers) };
  scope.onmessage = (/** @type {MessageEvent} */ event) => onMessage(event.data, port);
}

/**
 * @param {URL} address
 * @returns {Promise<ArrayBuffer | Uint8Array>}
 */
export async function load(address) {
  if (IN_NODE) return (await fromNode("fs")).readFileSync(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} gave status ${response.status}`);
  return response.arrayBuffer();
}
