// Tries the solver page as scripts/page serves it, and through it the package in a browser.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { chromiumPlayerChecks, enter, playerChecks } from "../../gen/report/player_checks.mjs";
import {
  PHONE,
  becomes,
  boardOn,
  hashOf,
  openFragment,
  overflowsOn,
  reads,
  runChecks,
  shows,
  travel,
} from "../../support/browser.mjs";
import { choose, native, proves, questionChecks } from "./question_checks.mjs";

/** @typedef {import("playwright-core").Page} Page */

/**
 * The board and the distance on a line of a published list.
 * @param {string} name
 * @param {number} line
 */
const published = (name, line) =>
  readFileSync(`data/boards/${name}.tsv`, "utf8").split("\n")[line].split("\t");

/**
 * The size of each table that the browser keeps, after turning over its bytes if asked to.
 * @param {Page} page
 */
function keptTables(page, { damage = false } = {}) {
  return page.evaluate(async (damages) => {
    const opening = indexedDB.open("tilebase");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const transaction = opening.result.transaction("tables", "readwrite");
    const sizes = [];
    transaction.objectStore("tables").openCursor().onsuccess = ({ target: { result: cursor } }) => {
      if (!cursor) return;
      const bytes = cursor.value;
      sizes.push(bytes.length);
      if (damages) cursor.update(bytes.map((byte, at) => (at > bytes.length / 8 ? ~byte : byte)));
      cursor.continue();
    };
    await new Promise((resolve) => (transaction.oncomplete = resolve));
    opening.result.close();
    return sizes;
  }, damage);
}

/**
 * Loads the page afresh, and tells whether it made tables on the way to this distance.
 * @param {Page} page
 * @param {string} distance
 */
async function reloadMakesTables(page, distance) {
  await page.addInitScript(() => {
    const Plain = Worker;
    globalThis.Worker = class extends Plain {
      constructor(...options) {
        super(...options);
        this.addEventListener(
          "message",
          ({ data }) => (globalThis.madeTables ||= Boolean(data.made)),
        );
      }
    };
  });
  await page.reload();
  await proves(page, distance);
  return page.evaluate(() => globalThis.madeTables);
}

const inChromium = {
  ...questionChecks,
  ...playerChecks(""),
  ...chromiumPlayerChecks("", "Play"),

  async "it opens on an 8-puzzle, and solves it in a worker"(visit) {
    const page = await visit("");
    await reads(page, "#status", /Proven|the goal/);
    await reads(page, "#distance", String(native(await boardOn(page)).distance));
    assert.ok(page.workers().length > 0);
    assert.equal(await page.locator("#not-running").count(), 0);
  },

  async "the library reads the board and the goal, and the address keeps them"(visit) {
    const page = await visit("#123456780");
    await shows(page, "123456780");
    for (const [text, board] of [
      ["+-+-+-+\n|2|8|3|\n+-+-+-+\n|1| |4|\n+-+-+-+\n|7|6|5|\n+-+-+-+", "283104765"],
      ["int a[2][3] = {{4,1,2},{5,0,3}};", "412503"],
      ["２，８，３；１，６，４；７，０，５", "283164705"],
    ]) {
      await enter(page, text);
      await shows(page, board);
    }
    await reads(page, "#verdict", "No solution");
    await choose(page, "#goal-name", "spiral");
    await proves(page, 5);
    assert.equal(await hashOf(page), "#board=2,8,3/1,6,4/7,0,5&goal=spiral");

    await enter(page, '{"start": [[1,2,3],[4,5,6],[7,8,0]], "goal": [[1,2,3],[4,5,6],[0,7,8]]}');
    await proves(page, 2);
    const other = await visit(await hashOf(page));
    await proves(other, 2);
    assert.equal(await other.inputValue("#goal"), "1 2 3/4 5 6/0 7 8");
    await travel(page, -1);
    await proves(page, 5);
    assert.equal(await page.inputValue("#goal-name"), "spiral");
  },

  async "a flat list waits for its size, and another size deals a new board"(visit) {
    const page = await visit("#123456780");
    await shows(page, "123456780");
    await enter(page, "12345678");
    await reads(page, "#problem", /put the 0 back$/);
    await enter(page, "1 2 3 4 5 6 0 7");
    await reads(page, "#problem", /rows and columns/);
    await choose(page, "#rows", "2");
    await choose(page, "#columns", "4");
    await proves(page, 1);
    assert.equal(await boardOn(page), "12345607");
    await page.click("#shuffle");
    await becomes(() => page.inputValue("#board"), /\//);
    await choose(page, "#columns", "3");
    await reads(page, "#distance", String(native(`${await boardOn(page)} --shape 2x3`).distance));
  },

  async "other rules and goals get the native moves, which play to the goal"(visit) {
    const page = await visit("");
    for (const [board, goal, rules] of [
      ["413/726/580", "standard", "multi"],
      ["152/743/860", "standard", "diagonal"],
      ["4 1 3/7 2 6/5 8 0", "1 2 3/? ? ?/? ? ?", "single"],
      ["1 2 2/1 3 4/3 4 0", "1 1 2/2 0 3/3 4 4", "multi"],
    ]) {
      await page.evaluate(
        (hash) => (location.hash = hash),
        String(new URLSearchParams({ board, goal, rules })),
      );
      const asked = `'${board}' --goal '${goal}' --rules ${rules}`;
      const { distance } = native(asked);
      await shows(page, board.replace(/\D/g, ""));
      await proves(page, distance);
      const hasAlike = goal.startsWith("1 1");
      assert.equal(await page.isDisabled("#conventions [value=numbers]"), hasAlike);
      for (const convention of ["blank", "tile", ...(hasAlike ? [] : ["numbers"])]) {
        await page.click(`#conventions [value=${convention}]`);
        await reads(page, "#moves", native(`${asked} --moves ${convention}`).moves);
      }
      for (let left = distance; left > 0; left--) await page.locator("#tray .best").first().click();
      await reads(page, "#status", /the fewest possible/);
    }
    await openFragment(page, "board=123456078&rules=multi");
    await shows(page, "123456078");
    await proves(page, 1);
    await page.keyboard.press("Shift+ArrowLeft");
    await reads(page, "#status", "Solved in 1 move, the fewest possible");
  },

  async "a shuffle that is overtaken leaves the newer board's search alone"(visit) {
    const page = await visit("#123456708");
    await proves(page, 1);
    // The solver starts only once the address has changed.
    let hold;
    const held = new Promise((resolve) => (hold = resolve));
    await page.route("**/embedded.js", hold, { times: 1 });
    await page.goto(page.url().split("#")[0]);
    const route = await held;
    await openFragment(page, "123456078");
    await route.continue();
    await proves(page, 2);
    assert.equal(await boardOn(page), "123456078");
  },

  async "an address with unknown rules or parts is refused"(visit) {
    const page = await visit("#board=123456708&rules=hex");
    await reads(page, "#problem", /hex/);
    await openFragment(page, "board=123456708&gaol=spiral");
    await reads(page, "#problem", /gaol/);
    assert.equal(await page.inputValue("#board"), "123456708");
  },

  async "the tiles are arranged by keyboard, and a goal by touch"(visit) {
    const page = await visit("#123456780", PHONE);
    await shows(page, "123456780");
    await page.press("#arrange", "Enter");
    for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter", "ArrowRight", "Space"]) {
      await page.keyboard.press(key);
    }
    await page.press("#arranger-done", "Enter");
    await proves(page, 1);
    assert.equal(await boardOn(page), "123456708");

    await choose(page, "#goal-name", "");
    await page.tap("#arrange-goal");
    await page.tap("#tools [value=any]");
    for (const tile of [8, 0]) await page.tap(`#arranged [data-tile='${tile}']`);
    await page.tap("#arranger-done");
    await reads(page, "#status", "This is the goal");
    assert.equal(await page.inputValue("#goal"), "1 2 3/4 5 6/7 ? ?");
  },

  async "making tables shows its progress, and can be stopped and begun again"(visit) {
    const [board] = published("4x4-hardest", 0);
    const page = await visit(`#${new URLSearchParams({ board, goal: "fringe" })}`);
    await page.waitForSelector("#progress[value]");
    await reads(page, "#status", /Making tables/);
    await page.click("#search");
    await reads(page, "#verdict", "Stopped");
    await becomes(async () => page.workers().length, 0);
    await page.click("#search");
    await reads(page, "#status", /Making tables/);
    await choose(page, "#goal-name", "row");
    await proves(page, native(`'${board}' --goal row --time-limit 0`).distance);
  },

  async "a 4x4 goal that has no tables is proven by search"(visit) {
    const [board, goal] = [
      "5 14 3 11/9 0 13 2/7 15 1 8/12 4 10 6",
      "1 2 3 4/5 6 7 8/? ? ? ?/? ? ? ?",
    ];
    const page = await visit(`#${new URLSearchParams({ board, goal })}`);
    await proves(page, native(`'${board}' --goal '${goal}' --time-limit 0`).distance);
  },

  async "4x4 is proven, and its tables are kept and measured, or made again if they are damaged"(
    visit,
  ) {
    const [board, distance] = published("korf-100", 2);
    const page = await visit(`#${new URLSearchParams({ board, goal: "blank-first" })}`);
    await proves(page, distance);
    const sizes = await keptTables(page);
    assert.ok(sizes.length > 0);

    assert.equal(await reloadMakesTables(page, distance), false);
    await keptTables(page, { damage: true });
    assert.equal(await reloadMakesTables(page, distance), true);
    assert.deepEqual(await keptTables(page), sizes);

    await enter(page, published("korf-100", 0)[0]);
    await proves(page, published("korf-100", 0)[1]);
    const megabytes = Math.round(sizes.reduce((sum, size) => sum + size) / 1e6);
    await reads(page, "#kept", `They take ${megabytes} MB.`);
    await page.click("#forget");
    await reads(page, "#kept", "There are none now.");
    assert.deepEqual(await keptTables(page), []);
  },

  async "a 5x5 with its fringe locked is proven as a 4x4, and shows no other answer meanwhile"(
    visit,
  ) {
    const [tiles, distance] = published("korf-100", 0);
    const inner = tiles.match(/\d+/g).map((tile) => (tile === "0" ? 0 : Number(tile) + 9));
    const rows = [0, 1, 2, 3].map(
      (row) => `=${6 + row} ${inner.slice(4 * row, 4 * row + 4).join(" ")}`,
    );
    const board = `=1 =2 =3 =4 =5/${rows.join("/")}`;
    const goal = "=1 =2 =3 =4 =5/=6 0 10 11 12/=7 13 14 15 16/=8 17 18 19 20/=9 21 22 23 24";
    const page = await visit("#123456708");
    await proves(page, 1);
    const figureOnArrival = (fragment) =>
      new Promise((resolve) => {
        const look = () => resolve(document.getElementById("distance").textContent);
        new MutationObserver(look).observe(document.getElementById("tray"), { childList: true });
        location.hash = fragment;
      });
    assert.equal(
      await page.evaluate(figureOnArrival, String(new URLSearchParams({ board, goal }))),
      "?",
    );
    await proves(page, distance);
  },

  async "a path that is not proven says so, and is a solution"(visit) {
    const [board, distance] = published("deepcubea-5x5", 0);
    const page = await visit(`#${new URLSearchParams({ board })}`);
    await reads(page, "#verdict", "moves, not proven shortest");
    const [length, bound] = [
      await page.textContent("#distance"),
      (await page.textContent("#status")).match(/\d+/),
    ];
    assert.ok(Number(bound) <= Number(distance) && Number(distance) <= Number(length));
    const grade = native(`check '${board}' ${await page.textContent("#moves")} --time-limit 0.01`);
    assert.match(grade.verdict, /^(valid|suboptimal)$/);

    await page.click("#step");
    await reads(page, "#distance", String(length - 1));
    await reads(page, "#search", "Search longer");
  },

  async "what a longer search finds stays after Stop, and after Solve"(visit) {
    const [board] = published("deepcubea-5x5", 0);
    // The first search is cut short, so that the second has something to better on any machine.
    const hurry = () => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (request, ...rest) {
        const timeLimit = { 3: 0.001, 5: 1 }[request.timeLimit];
        post.call(this, timeLimit ? { ...request, timeLimit } : request, ...rest);
      };
    };
    const prepare = (page) => page.addInitScript(hurry);
    const page = await visit(`#${new URLSearchParams({ board })}`, { prepare });
    const known = async () => {
      await reads(page, "#status", /^At least/);
      const words = `${await page.textContent("#distance")} ${await page.textContent("#status")}`;
      return words.match(/\d+/g).map(Number);
    };
    const [length, bound] = await known();
    await page.click("#search");
    await becomes(async () => Number(await page.textContent("#distance")) < length, true);
    const boundOnView = async () => Number((await page.textContent("#status")).match(/\d+/));
    await becomes(async () => (await boundOnView()) > bound, true);
    const reached = await boundOnView();
    await page.click("#search");
    const best = await known();
    assert.ok(best[0] < length && best[1] >= reached, `${best} after ${length} and ${reached}`);
    await page.click("#submit");
    await page.waitForSelector("#tray:focus");
    assert.deepEqual(await known(), best);
  },

  async "at every width nothing overflows"(visit) {
    const page = await visit(
      "#board=1,2,3,4,5,6,7/8,9,10,11,12,0,13&goal=1,2,3,4,5,6,7/8,9,10,11,12,13,0",
    );
    await proves(page, 1);
    await page.click("#settings summary");
    for (const width of [320, 390, 600, 690, 768, 1280]) {
      await page.setViewportSize({ width, height: 800 });
      assert.deepEqual(await overflowsOn(page), [], `at ${width}`);
    }
  },
};

const server = spawn("scripts/page", ["0"], { stdio: ["ignore", "pipe", "pipe"] });
let complaints = "";
server.stderr.on("data", (text) => (complaints += text));
try {
  let site;
  for await (const line of createInterface(server.stdout)) {
    if ((site = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0])) break;
  }
  assert.ok(site, complaints);
  await runChecks("firefox", site, questionChecks); // the report tries the player there
  await runChecks("chromium", site, inChromium);
} finally {
  server.kill();
}
