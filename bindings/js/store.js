// Keeps tables beyond a worker's life: in IndexedDB, or in memory where that is absent or refuses.

/** @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer> }} TableFile */

const DATABASE = "tilebase";
const STORE = "tables"; // the bytes of each file, under [its puzzle's table key, its name, its size]

/** @type {Map<string, Map<string, TableFile>>} */
const inMemory = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * Runs after the earlier work. Gives null if it fails: a table can always be made again.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => T} work
 * @returns {Promise<T | null>}
 */
function transact(mode, work) {
  const run = async () => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await resultOf(opening);
    try {
      if (!database.objectStoreNames.contains(STORE)) indexedDB.deleteDatabase(DATABASE);
      const transaction = database.transaction(STORE, mode);
      const result = work(transaction.objectStore(STORE));
      await new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = reject;
      });
      return result;
    } finally {
      database.close();
    }
  };
  const done = latest.then(run).catch(() => null);
  latest = done;
  return done;
}

/** @param {string} key */
const filesOf = (key) => IDBKeyRange.bound([key], [key, []]);

/**
 * Only the form of a record is checked here. The library checks its bytes as it reads them.
 * @param {string} key
 * @returns {Promise<TableFile[]>} copies, for the caller to give away
 */
export async function kept(key) {
  const found = await transact("readonly", (store) => ({
    keys: store.getAllKeys(filesOf(key)),
    values: store.getAll(filesOf(key)),
  }));
  const stored = (found?.keys.result ?? []).map((place, at) => ({
    name: String(/** @type {IDBValidKey[]} */ (place)[1]),
    bytes: found?.values.result[at],
  }));
  return [
    ...stored.filter(({ name, bytes }) => /^[\w.-]+\.tlb$/.test(name) && bytes instanceof Uint8Array),
    ...[...(inMemory.get(key)?.values() ?? [])].map((file) => ({ ...file, bytes: file.bytes.slice() })),
  ];
}

/**
 * @param {string} key
 * @param {TableFile} file
 */
export async function keep(key, file) {
  const place = [key, file.name, file.bytes.length];
  if (await transact("readwrite", (store) => store.put(file.bytes, place))) return;
  inMemory.set(key, (inMemory.get(key) ?? new Map()).set(file.name, file));
}

/** Sizes are read from the keys, since a table is slow to read. Release 0.1's keys have none. */
export async function keptBytes() {
  const places = (await transact("readonly", (store) => store.getAllKeys()))?.result ?? [];
  let total = 0;
  for (const place of places) {
    const size = /** @type {number[]} */ (place)[2];
    total += size ?? (await transact("readonly", (store) => store.get(place)))?.result?.length ?? 0;
  }
  for (const files of inMemory.values()) for (const { bytes } of files.values()) total += bytes.length;
  return total;
}

/** @param {string} [key] by default, all */
export async function forget(key) {
  await transact("readwrite", (store) => (key ? store.delete(filesOf(key)) : store.clear()));
  if (key) inMemory.delete(key);
  else inMemory.clear();
}

/** Waits for the writes so far, so that leaving the page after an answer loses no table. */
export const settled = () => latest;
