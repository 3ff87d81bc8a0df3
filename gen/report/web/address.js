// Keeps games in the browser's history. A game has one entry for its start, and once it is played
// another for its latest board, which also remembers the moves between them.

/**
 * @typedef {object} Played
 * @property {string} start the fragment of the game's start
 * @property {string[]} slides
 * @property {number} [fewest] the start's distance, if it is known
 */

const QUERIED = ["board", "goal", "lock", "rules"];

/** @type {string | undefined} */
let knownEntry;

// The two entries of a game may have one address.
const presentEntry = () => `${Boolean(history.state)}${location.hash}`;

/**
 * @param {boolean} isNew
 * @param {string} address
 * @param {Played | null} played
 */
function record(isNew, address, played) {
  // Back changes the address before its event comes, and that entry is not this game's.
  if (presentEntry() !== knownEntry) return;
  try {
    history[isNew ? "pushState" : "replaceState"](played, "", address);
  } catch {
    // A sandboxed frame has no address to keep, and Safari limits how often one may change.
  }
  knownEntry = presentEntry();
}

/**
 * @param {string} fragment
 * @param {boolean} [amends] whether it takes the place of the start that was recorded last
 */
export function recordStart(fragment, amends = false) {
  const isSame = amends || ["", `#${fragment}`].includes(location.hash);
  record(Boolean(history.state) || !isSame, `#${fragment}`, null);
}

/**
 * @param {string} fragment
 * @param {Played} played
 */
export function recordMoves(fragment, played) {
  record(!history.state, `#${fragment}`, played);
}

/** Turns ?board=… into #board=…, and gives that fragment. */
function fragmentFromQuery() {
  const parts = location.search.slice(1).split("&");
  const ours = parts.filter((part) => QUERIED.includes(part.split("=")[0]));
  if (!ours.length) return "";
  const address = new URL(`#${ours.join("&")}`, location.href);
  address.search = parts.filter((part) => !ours.includes(part)).join("&");
  record(false, address.href, null);
  return ours.join("&");
}

/**
 * Calls `arrive` now, and whenever the visitor goes to another entry.
 * @param {(start: string, played?: Played) => void} arrive
 */
export function followAddress(arrive) {
  const follow = () => {
    if (presentEntry() === knownEntry) return;
    knownEntry = presentEntry();
    const fragment = location.hash.slice(1) || fragmentFromQuery();
    arrive(history.state?.start ?? fragment, history.state ?? undefined);
  };
  addEventListener("popstate", () => ((knownEntry = undefined), follow()));
  addEventListener("hashchange", follow);
  follow();
}
