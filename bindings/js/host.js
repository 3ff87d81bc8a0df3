// What differs between Node and a browser: how to start a worker, and talk to it.

/**
 * @typedef {object} Port
 * @property {(message: unknown, buffers?: ArrayBuffer[]) => void} send
 * @typedef {Port & { keepAlive(wanted: boolean): void, stop(): void }} WorkerPort
 */

// Electron's pages have all three, and take the browser's way. jsdom has a location, but no Worker.
const IN_NODE = "process" in globalThis && !("Worker" in globalThis && "location" in globalThis);

/**
 * Hidden from bundlers, which would look for it in a browser's build.
 * @param {string} name
 * @returns {Promise<any>}
 */
const fromNode = (name) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

/**
 * Waits for a browser's worker to say that its script runs.
 * @param {() => Worker} construct
 * @returns {Promise<Worker>}
 */
const running = (construct) =>
  new Promise((resolve, reject) => {
    const worker = construct();
    worker.onmessage = () => resolve(worker);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error("it did not start; a Content-Security-Policy must allow worker-src blob:"));
    };
  });

/**
 * A worker made from text needs no file, so it works after any bundler and from any origin. The
 * same script is also a file, for a page whose security policy allows no other worker.
 * @param {string} script
 */
async function browsersWorker(script) {
  const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  try {
    return await running(() => new Worker(address, { type: "module" }));
  } catch (refusal) {
    const fromFile = () => new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    return await running(fromFile).catch(() => Promise.reject(refusal));
  } finally {
    URL.revokeObjectURL(address);
  }
}

/**
 * @param {string} script
 * @param {(message: any) => void} onMessage
 * @param {(reason: string) => void} onFailure
 * @returns {Promise<WorkerPort>}
 */
export async function startWorker(script, onMessage, onFailure) {
  if (IN_NODE) {
    const threads = await fromNode("worker_threads");
    // The application's own flags, such as --input-type, are not for this script.
    const thread = new threads.Worker(script, { eval: true, execArgv: [] });
    thread.on("message", onMessage);
    thread.on("error", (/** @type {Error} */ error) => onFailure(error.message));
    return {
      send: (message, buffers) => thread.postMessage(message, buffers),
      keepAlive: (wanted) => (wanted ? thread.ref() : thread.unref()),
      stop: () => thread.terminate(),
    };
  }
  const worker = await browsersWorker(script);
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onFailure(event.message);
  return {
    send: (message, transfer) => worker.postMessage(message, { transfer }),
    keepAlive: () => {},
    stop: () => worker.terminate(),
  };
}

/**
 * The worker's own end.
 * @param {(message: any, port: Port) => void} onMessage
 */
export async function serve(onMessage) {
  const scope = IN_NODE ? (await fromNode("worker_threads")).parentPort : globalThis;
  /** @type {Port} */
  const port = { send: (message, buffers = []) => scope.postMessage(message, buffers) };
  scope.onmessage = (/** @type {MessageEvent} */ event) => onMessage(event.data, port);
  if (!IN_NODE) port.send("running");
}
