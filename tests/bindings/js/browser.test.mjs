// The installed package in Chromium, from plain static files: the tables that it keeps between visits.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serve } from "./server.mjs";

const { launch } = await import(`${process.env.TILEBASE_CHECKOUT}/tests/support/browser.mjs`);
const browser = await launch("chromium");
after(() => browser.close());

let withheld = "";
const origin = await serve((url) => (url === withheld ? null : {}));

/**
 * Loads the page afresh, and asks for the first of Korf's boards.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<boolean>} whether it made tables
 */
async function visit(page) {
  await page.goto(origin);
  const [distance, made] = await page.evaluate(async () => {
    const puzzle = await (await import("/node_modules/tilebase/index.js")).open("4x4", { goal: "blank-first" });
    const phases = new Set();
    const options = { timeLimit: 0, onProgress: ({ phase }) => phases.add(phase) };
    return [await puzzle.distance("14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", options), phases.has("tables")];
  });
  assert.equal(distance, 57);
  return made;
}

/**
 * Runs in the page.
 * @param {string} way
 */
async function damage(way) {
  const ended = (request, event) => new Promise((resolve) => request.addEventListener(event, resolve));
  const database = (await ended(indexedDB.open("tilebase"), "success")).target.result;
  const transaction = database.transaction("tables", "readwrite");
  const cursor = (await ended(transaction.objectStore("tables").openCursor(), "success")).target.result;
  const bytes = cursor.value;
  if (way === "missing") cursor.delete();
  if (way === "short") cursor.update(bytes.slice(0, 1000));
  if (way === "flipped") cursor.update(bytes.map((byte, at) => (at > bytes.length / 2 ? ~byte : byte)));
  if (way === "released") cursor.delete();
  if (way === "released") transaction.objectStore("tables").put(bytes, cursor.key.slice(0, 2));
  if (way === "foreign") cursor.update("text");
  await ended(transaction, "complete");
  database.close();
}

test("tables are kept between visits, and made again if they are damaged", async () => {
  const page = await browser.newPage();
  assert.deepEqual([await visit(page), await visit(page)], [true, false]);
  for (const way of ["missing", "short", "flipped", "foreign"]) {
    await page.evaluate(damage, way);
    assert.deepEqual([await visit(page), await visit(page)], [true, false], way);
  }
  const call = (name) =>
    page.evaluate(async (wanted) => (await import("/node_modules/tilebase/index.js"))[wanted](), name);
  const bytes = await call("keptBytes");
  await page.evaluate(damage, "released"); // no damage: that is how release 0.1 kept a table
  assert.deepEqual([await visit(page), await call("keptBytes")], [false, bytes]);
  await call("forgetTables");
  assert.deepEqual([bytes > 1e7, await call("keptBytes")], [true, 0]);
  assert.equal(await visit(page), true);
});

test("it answers where storage is refused", async () => {
  const page = await browser.newPage();
  await page.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException("denied", "SecurityError");
    };
  });
  assert.deepEqual([await visit(page), await visit(page)], [true, true]);
});

test("a file that is not served gives an error, and no endless wait", async () => {
  withheld = "/node_modules/tilebase/embedded.js";
  await assert.rejects(visit(await browser.newPage()), /TilebaseError.*embedded.js/);
});
