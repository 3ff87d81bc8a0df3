// Keeps games in the browser's history. A game has one entry for its start, and once it is played
// another for its latest board, which also remembers the moves between them.

/**
 * @typedef {object} Played
 * @property {string} start the fragment of the game's start
 * @property {string[]} slides
 * @property {number} [fewest] the start's distance, if it is known
 */

/** @type {string | undefined} */
let knownHash;

/**
 * @param {boolean} isNew
 * @param {string} fragment
 * @param {Played | null} played
 */
function record(isNew, fragment, played) {
  // Back changes the address before its event comes, and that entry is not this game's.
  if (location.hash !== knownHash) return;
  try {
    history[isNew ? "pushState" : "replaceState"](played, "", `#${fragment}`);
  } catch {
    // A sandboxed frame has no address to keep, and Safari limits how often one may change.
  }
  knownHash = location.hash;
}

/** @param {string} fragment */
export function recordStart(fragment) {
  const isSame = !history.state && ["", `#${fragment}`].includes(location.hash);
  record(!isSame, fragment, null);
}

/**
 * @param {string} fragment
 * @param {Played} played
 */
export function recordMoves(fragment, played) {
  record(!history.state, fragment, played);
}

/**
 * Calls `arrive` now, and whenever the visitor goes to another entry.
 * @param {(start: string, played?: Played) => void} arrive
 */
export function followAddress(arrive) {
  const follow = () => {
    knownHash = location.hash;
    arrive(history.state?.start ?? location.hash.slice(1), history.state ?? undefined);
  };
  addEventListener("popstate", follow);
  addEventListener("hashchange", () => location.hash === knownHash || follow());
  follow();
}
