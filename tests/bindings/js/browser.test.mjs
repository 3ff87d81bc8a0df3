// The installed package in Chromium, from plain static files: the tables that it keeps between visits.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { after, test } from "node:test";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const executablePath = execSync("command -v chromium || command -v chromium-browser").toString().trim();
const browser = await chromium.launch({ executablePath });

let withheld = "";
const server = createServer(({ url }, response) => {
  const file = `node_modules/tilebase${url}`;
  if (url === "/") return response.writeHead(200, { "content-type": "text/html" }).end();
  if (url === withheld || !existsSync(file)) return response.writeHead(404).end();
  response.writeHead(200, url.endsWith(".js") ? { "content-type": "text/javascript" } : {});
  response.end(readFileSync(file));
});
await once(server.listen(0, "127.0.0.1"), "listening");
after(() => browser.close().then(() => server.close()));

/**
 * Loads the page afresh, and asks for the first of Korf's boards.
 * @param {import("playwright-core").Page} page
 * @returns {Promise<boolean>} whether it made tables
 */
async function visit(page) {
  await page.goto(`http://127.0.0.1:${server.address().port}/`);
  const [distance, made] = await page.evaluate(async () => {
    const puzzle = await (await import("/index.js")).open("4x4", { goal: "blank-first" });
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
  await page.evaluate(async () => (await import("/index.js")).forgetTables());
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
  for (withheld of ["/tilebase.wasm", "/worker.js"]) {
    await assert.rejects(visit(await browser.newPage()), /TilebaseError.*(status 404|files are served)/);
  }
});
