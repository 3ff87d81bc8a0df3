// What the player must do on either page that has it.
import assert from "node:assert/strict";
import {
  DESKTOP,
  PHONE,
  becomes,
  boardOn,
  clipboardOf,
  comesIntoView,
  hashOf,
  openFragment,
  paste,
  reads,
  shell,
  shows,
  tabTo,
  travel,
} from "../../support/browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const GOAL = "123456780";
const HARDEST = "867254301"; // 31 moves
const TWENTY = "261354078";

/**
 * @param {Page} page
 * @param {string} text
 */
export async function enter(page, text) {
  await page.fill("#board", text);
  await page.press("#board", "Enter");
}

/**
 * @param {Page} page
 * @param {string} board
 * @param {number} distance
 */
export async function arrives(page, board, distance) {
  await shows(page, board);
  await reads(page, "#distance", String(distance));
}

/**
 * @param {Page} page
 * @param {number} distance
 * @param {(tile: import("playwright-core").Locator) => Promise<void>} press
 */
async function playToGoal(page, distance, press) {
  for (let left = distance; left > 0; left--) {
    await reads(page, "#distance", String(left));
    await press(page.locator("#tray .best").first());
  }
  await shows(page, GOAL);
  await reads(page, "#status", `Solved in ${distance} moves, the fewest possible`);
}

/**
 * @param {Page} page
 * @param {number} tile
 */
async function middleOf(page, tile) {
  const { x, y, width, height } = await page.locator(`#tray [data-tile='${tile}']`).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * Draws a finger across the screen.
 * @param {Page} page
 * @param {{x: number, y: number}} from
 * @param {number} right
 * @param {number} down
 */
async function stroke(page, { x, y }, right, down) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
  for (const part of [0.25, 0.5, 0.75, 1]) {
    const touchPoints = [{ x: x + part * right, y: y + part * down }];
    await tools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
  }
  await tools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/**
 * These need Chromium's own tools, or would only repeat themselves in another browser.
 * @param {string} file the page, to which a fragment is added
 * @param {string} playLabel
 */
export const chromiumPlayerChecks = (file, playLabel) => ({
  async "the mouse and the keys play to the goal"(visit) {
    const page = await visit(`${file}#${TWENTY}`);
    await playToGoal(page, 20, (tile) => tile.click());
    await enter(page, HARDEST);
    await playToGoal(page, 31, async (tile) => {
      const way = await tile.getAttribute("data-goes");
      await page.keyboard.press(`Arrow${way[0].toUpperCase()}${way.slice(1)}`);
    });

    await page.keyboard.press("ArrowLeft"); // no tile is right of the blank
    await page.click("#tray [data-tile='1']", { force: true });
    assert.equal(await boardOn(page), GOAL);
    await page.press("#tray [data-tile='8']", "Enter");
    await arrives(page, "123456708", 1);
    await reads(
      page,
      "#spoken",
      "1 move from the goal. 32 moves made; a detour of 2. Best next: slide 8 left",
    );
    await page.click("#undo");
    await arrives(page, GOAL, 0);
  },

  async "Back stops a solution that is playing on a slow CPU, and the history is whole"(visit) {
    const page = await visit(`${file}#${TWENTY}`);
    // There a step can fall due after the address has changed, and before the page has heard.
    // Here the rest of the solution does.
    await page.addInitScript(() => {
      const plain = setInterval;
      let step;
      globalThis.setInterval = (act, delay) => plain((step = act), delay);
      addEventListener("popstate", () => Array.from({ length: 31 }, () => step()), { once: true });
    });
    await page.reload();
    await arrives(page, TWENTY, 20);
    await enter(page, HARDEST);
    await arrives(page, HARDEST, 31);
    const start = await hashOf(page);
    await page.click("#solve");
    await travel(page, -1);
    await arrives(page, HARDEST, 31);
    await reads(page, "#solve", playLabel);
    await page.waitForTimeout(600);
    assert.deepEqual([await boardOn(page), await hashOf(page)], [HARDEST, start]);
    await travel(page, -1);
    await arrives(page, TWENTY, 20);
  },

  async "an unsolvable board says why"(visit) {
    const page = await visit(`${file}#213456780`);
    await reads(page, "#status", /cannot reach the goal/);
    assert.match(await page.innerText("#no-moves"), /parity/);
    assert.ok(await page.isDisabled("#solve"));
  },

  async "a finger taps and swipes tiles, and scrolls over them without moving one"(visit) {
    const page = await visit(`${file}#123405786`, PHONE);
    await arrives(page, "123405786", 2);
    await page.tap("#tray [data-tile='5']");
    await arrives(page, "123450786", 1);
    await stroke(page, await middleOf(page, 5), 70, 0);
    await arrives(page, "123405786", 2);
    const before = await page.evaluate(() => scrollY);
    await stroke(page, await middleOf(page, 8), 0, -120); // the way that tile could go
    await page.waitForFunction((top) => scrollY > top, before);
    assert.equal(await boardOn(page), "123405786");
  },

  async "a double-click is one move, while the tile is still on its way"(visit) {
    const page = await visit(`${file}#123405786`, { reducedMotion: "no-preference" });
    await arrives(page, "123405786", 2);
    const { x, y } = await middleOf(page, 5);
    await page.mouse.dblclick(x + 20, y);
    await reads(page, "#status", /^1 move made/);
    assert.equal(await boardOn(page), "123450786");
  },

  async "the arrows move tiles after any button"(visit) {
    const page = await visit(`${file}#123405786`);
    await arrives(page, "123405786", 2);
    await page.click("#conventions [value=tile]");
    await page.keyboard.press("ArrowLeft");
    await arrives(page, "123450786", 1);
    await page.click("#solve");
    await arrives(page, GOAL, 0);
    await reads(page, "#moves", "LU");
  },
});

/** @param {string} file */
export const playerChecks = (file) => ({
  async "the written moves are those of tilebase-lookup, to copy and to step through"(visit) {
    const page = await visit(`${file}#${HARDEST}`);
    for (const convention of ["tile", "numbers", "blank"]) {
      const { moves } = JSON.parse(
        shell(`tilebase-lookup ${HARDEST} --json --moves ${convention}`),
      );
      await page.click(`#conventions [value=${convention}]`);
      await reads(page, "#moves", moves);
      await page.click("#step");
      await page.click("#copy");
      assert.equal(await clipboardOf(page), moves);
    }
    await reads(page, "#distance", "28");
    assert.equal((await page.textContent("#moves span")).length, 3);
    await page.uncheck("#hints");
    assert.equal(await page.locator("#tray .best").count(), 0);
    assert.equal((await page.textContent("#moves")).length, 3);
  },

  async "Restart and Back each give the start again, and the controls follow"(visit) {
    const page = await visit(`${file}#${TWENTY}`);
    await arrives(page, TWENTY, 20);
    await enter(page, HARDEST);
    await arrives(page, HARDEST, 31);
    for (let step = 0; step < 3; step++) await page.click("#step");
    const played = await boardOn(page);
    const canUndo = async () => [await page.isEnabled("#undo"), await page.isEnabled("#restart")];

    await travel(page, -1);
    await arrives(page, HARDEST, 31);
    assert.deepEqual(await canUndo(), [false, false]);
    await travel(page, -1);
    await arrives(page, TWENTY, 20);
    assert.equal((await page.inputValue("#board")).replace(/\D/g, ""), TWENTY);
    await travel(page, 2);
    await arrives(page, played, 28);
    await page.reload();
    await reads(page, "#status", "3 moves made; on a shortest path");
    assert.deepEqual(await canUndo(), [true, true]);
    assert.equal((await page.inputValue("#board")).replace(/\D/g, ""), HARDEST);
    await page.click("#restart");
    await arrives(page, HARDEST, 31);
    await travel(page, -1);
    await arrives(page, played, 28);
  },

  async "a mistyped address gives the reason, and its text to mend"(visit) {
    const page = await visit(`${file}#867254331`, PHONE);
    await reads(page, "#problem", /3 (appears twice|is repeated) and (0|the blank) is missing/);
    await comesIntoView(page, "#problem");
    assert.equal(await page.inputValue("#board"), "867254331");
    assert.equal(await hashOf(page), "#867254331");
    await reads(page, "#verdict", "No board");
    await enter(page, HARDEST);
    await arrives(page, HARDEST, 31);
    await reads(page, "#problem", "");

    await openFragment(page, "<b>12</b>%");
    await reads(page, "#verdict", "No board");
    assert.equal(await page.inputValue("#board"), "<b>12</b>%");
    assert.equal(await page.locator("#problem *").count(), 0);
  },

  async "a board may come in the query, and a pasted one replaces it"(visit) {
    const page = await visit(`${file}?from=class&board=${HARDEST}`);
    await arrives(page, HARDEST, 31);
    assert.equal(await page.evaluate(() => location.search), "?from=class");
    await paste(page, "#board", "2\t6\t1\n3\t5\t4\n0\t7\t8");
    await page.keyboard.press("Enter");
    await arrives(page, TWENTY, 20);
    await page.reload();
    await arrives(page, TWENTY, 20);
  },

  async "the arrows scroll the page while the board is mostly out of view"(visit) {
    const page = await visit(`${file}#123405786`, { viewport: { width: 390, height: 400 } });
    await arrives(page, "123405786", 2);
    const before = await page.$eval("#tray", (tray) => {
      scrollBy({ top: tray.getBoundingClientRect().bottom - 60, behavior: "instant" });
      return scrollY;
    });
    await page.keyboard.press("ArrowDown");
    await page.waitForFunction((top) => scrollY > top, before);
    assert.equal(await boardOn(page), "123405786");
  },

  async "Best moves and the convention outlast a reload"(visit) {
    const page = await visit(`${file}#123405786`);
    await reads(page, "#moves", "RD");
    await page.click("#conventions [value=tile]");
    await page.uncheck("#hints");
    await page.reload();
    await arrives(page, "123405786", 2);
    assert.equal(await page.locator("#tray .best, #hints:checked").count(), 0);
    await page.check("#hints");
    await reads(page, "#moves", "LU");
  },

  async "the keyboard alone enters a board, plays it and copies the moves"(visit) {
    for (const size of [PHONE, DESKTOP]) {
      const page = await visit(`${file}#${GOAL}`, size);
      await arrives(page, GOAL, 0);
      await tabTo(page, "#board");
      await page.keyboard.press("ControlOrMeta+a");
      await page.keyboard.type("123045786\n");
      await arrives(page, "123045786", 3);
      await becomes(() => page.evaluate(() => document.activeElement.id), "tray");
      for (const part of ["#distance", "#tray"]) await comesIntoView(page, part);
      await page.keyboard.press("ArrowLeft");
      for (const [part, key] of [
        ["#tray .best", "Enter"],
        ["#step", "Space"],
        ["#copy", "Enter"],
      ]) {
        await tabTo(page, part);
        await page.keyboard.press(key);
      }
      await reads(page, "#status", "Solved in 3 moves, the fewest possible");
      await becomes(() => clipboardOf(page), "RRD");
    }
  },
});
