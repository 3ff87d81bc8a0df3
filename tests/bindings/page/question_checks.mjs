// The solver page has one question, and its fields, board, answer and address all follow it.
import assert from "node:assert/strict";
import { arrives, enter } from "../../gen/report/player_checks.mjs";
import {
  DESKTOP,
  PHONE,
  becomes,
  boardOn,
  clipboardOf,
  comesIntoView,
  hashOf,
  openFragment,
  overflowsOn,
  paste,
  reads,
  shell,
  shows,
  tabTo,
  tap,
  travel,
} from "../../support/browser.mjs";

/** @typedef {import("playwright-core").Page} Page */

const FIFTEEN = "1 2 3 4\n5 6 7 8\n9 10 11 12\n0 13 14 15"; // 3 moves

/** @param {string} options */
export const native = (options) =>
  JSON.parse(shell(`tilebase-lookup ${options} --json 2>/dev/null || test $? != 2`));

/**
 * @param {Page} page
 * @param {number | string} distance
 */
export async function proves(page, distance) {
  const readout = () =>
    page.$$eval("#distance, #status", (parts) => parts.map((part) => part.textContent));
  await becomes(readout, [String(distance), "Proven: no path is shorter"]);
}

/**
 * @param {Page} page
 * @param {string} list
 * @param {string} value
 */
export async function choose(page, list, value) {
  if (await page.isHidden(list)) await page.click("#settings summary");
  await page.selectOption(list, value);
  await page.waitForSelector("#entry:not([aria-busy])");
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
const holds = (page, selector, text) => becomes(() => page.inputValue(selector), text);

/** @type {import("../../support/browser.mjs").Checks} */
export const questionChecks = {
  async "the link and the address are of the question in the fields"(visit) {
    const page = await visit("#123405786");
    await proves(page, 2);
    await page.click("#solve");
    await arrives(page, "123456780", 0);
    await page.click("#share");
    await becomes(() => clipboardOf(page), /#board=1,2,3\/4,0,5\/7,8,6$/);
    assert.equal(await hashOf(page), "#board=1,2,3/4,0,5/7,8,6");

    // With no time between, so that the text has not been read.
    await page.$eval("#board", (field) => {
      field.value = "8 6 7\n2 5 4\n3 0 1";
      field.dispatchEvent(new Event("input"));
      document.getElementById("share").click();
    });
    await becomes(() => clipboardOf(page), /#board=8/);
    await proves(page, 31);
    await proves(await visit(new URL(await clipboardOf(page)).hash), 31);
  },

  async "typed work outlasts a size and Arrange, and Back restores it after Shuffle"(visit) {
    const page = await visit("#123405786");
    await proves(page, 2);
    await page.fill("#board", FIFTEEN);
    await choose(page, "#rows", "4");
    await proves(page, 3);
    await choose(page, "#rows", "2");
    await reads(page, "#problem", /is 4 × 4, not 2 × 4.*Shuffle/);
    await holds(page, "#board", FIFTEEN);
    await page.click("#shuffle");
    await holds(page, "#board", /^[\d ]{7}\/[\d ]{7}$/);
    await reads(page, "#status", /Proven|the goal/);
    await travel(page, -1);
    await proves(page, 3);

    await page.fill("#board", "413/726/580");
    await page.click("#arrange");
    await reads(page, "#arranged", "41372658");
    await page.click("#arranger-cancel");
    await holds(page, "#board", "413/726/580");
    await page.fill("#board", "413/72");
    await page.click("#arrange");
    await reads(page, "#problem", /./);
    await holds(page, "#board", "413/72");
  },

  async "a board and a goal that are typed while the page starts are kept"(visit) {
    for (const late of ["main.js", "embedded.js"]) {
      let release;
      const released = new Promise((resolve) => (release = resolve));
      const hold = (route) => released.then(() => route.continue());
      const page = await visit("", { prepare: (blank) => blank.route(`**/${late}`, hold) });
      if (late !== "main.js") await reads(page, "#verdict", "Starting");
      await page.fill("#board", "283104765");
      await page.click("#settings summary");
      await page.selectOption("#goal-name", "");
      await page.fill("#goal", "123804765");
      await page.click("#submit");
      release();
      await proves(page, 4);
      await holds(page, "#goal", "123804765");
      assert.equal(await hashOf(page), "#board=2,8,3/1,0,4/7,6,5&goal=1,2,3/8,0,4/7,6,5");
    }
  },

  async "on a first visit a pasted board replaces the dealt one, and pasted rows join"(visit) {
    const page = await visit("");
    await reads(page, "#status", /Proven|the goal/);
    await paste(page, "#board", FIFTEEN);
    await holds(page, "#board", FIFTEEN);
    await proves(page, 3);
    await page.fill("#board", "1 2 3/4 0 5/");
    await paste(page, "#board", "7 8 6");
    await proves(page, 2);
  },

  async "a mistake takes the old answer away, and is told by its field"(visit) {
    const page = await visit("#board=123405786&goal=123456780", PHONE);
    await proves(page, 2);
    await page.click("#settings summary");
    for (const [field, wrong, right, problem, reason] of [
      ["#board", "123405788", "123405786", "#problem", /8 appears twice/],
      ["#goal", "123456788", "123456780", "#goal-problem", /goal/],
      ["#lock", "5", "1-2", "#lock-problem", /5/],
    ]) {
      await page.fill(field, wrong);
      await reads(page, "#verdict", "No board");
      await page.press(field, "Enter");
      await reads(page, problem, reason);
      for (const part of [field, problem]) await comesIntoView(page, part);
      assert.deepEqual([await boardOn(page), await page.textContent("#moves")], ["", ""]);
      assert.equal(await page.locator(".problem:not(:empty)").count(), 1);
      await page.fill(field, right);
      await proves(page, 2);
      assert.equal(await page.inputValue(field), right);
    }
  },

  async "a board that was shuffled for a partial goal gives way to no error"(visit) {
    const page = await visit("#123456780");
    for (const goal of ["row", "1,2,3/?,?,?/?,?,?", "1,1,2/2,0,3/3,4,4"]) {
      await openFragment(page, `goal=${goal}`);
      await becomes(() => hashOf(page), /^#board=.*&goal=/);
      await page.click("#shuffle");
      await page.waitForSelector("#entry:not([aria-busy])");
      await choose(page, "#goal-name", "standard");
      await reads(page, "#distance", String(native(await boardOn(page)).distance));
    }
  },

  async "a fault is told in the page's terms"(visit) {
    const page = await visit("#123456780");
    await shows(page, "123456780");
    for (const [text, reason] of [
      ["1 2 3 4 5 6 7 8 9 10 11 12 13 15 14", /4x4.*blank|blank.*4x4/],
      ["283104765 123804765", /two boards.*“Your own…” under Goal/],
      ["2 8 3\n1 0 4\n7 6 5\n\n1 2 3\n8 0 4\n7 6 5", /two boards.*“Your own…” under Goal/],
      ["283104765\n123804765\n123456780", /write one board here/],
      ["1 2 3/4 5/6 7 8 0", /^Row 2 has 2 cells/],
    ]) {
      await enter(page, text);
      await reads(page, "#problem", reason);
      assert.doesNotMatch(await page.textContent("#problem"), /header|file|--/);
    }
  },

  async "the next move of a long path stays in sight"(visit) {
    const page = await visit("#867254301", PHONE);
    await proves(page, 31);
    await page.$eval("#moves", (box) => Object.assign(box.style, { width: "5em", height: "4em" }));
    const isInSight = (mark) => {
      const [move, box] = [mark, mark.parentElement].map((part) => part.getBoundingClientRect());
      return move.top >= box.top && move.bottom <= box.bottom;
    };
    await page.$eval("#step", (step) => Array.from({ length: 25 }, () => step.click()));
    await reads(page, "#distance", "6");
    assert.ok(await page.$eval("#moves mark", isInSight));
  },

  async "walls are tapped in, stop the tiles, and outlast Shuffle"(visit) {
    const page = await visit("#board=1,2,3,4/5,6,7,8/9,10,0,11", PHONE);
    await proves(page, 1);
    await tap(page, "#arrange");
    await tap(page, "#tools [value=wall]");
    for (const cell of [7, 1, 1]) await tap(page, `#arranged :nth-child(${cell})`);
    await tap(page, "#arranger-done");
    await arrives(page, "123456=8910011", 1);
    await page.keyboard.press("ArrowDown");
    assert.equal(await boardOn(page), "123456=8910011");
    await tap(page, "#shuffle");
    await becomes(async () => (await boardOn(page)) !== "123456=8910011", true);
    const board = await page.inputValue("#board");
    assert.equal(board.split(/\s+/).indexOf("=") - Number(board.startsWith(" ")), 6);
    await proves(page, native(`'${board}'`).distance);
    await page.reload();
    await holds(page, "#board", board);
  },

  async "the keyboard alone locks a stage, and improves a solution"(visit) {
    for (const size of [PHONE, DESKTOP]) {
      const page = await visit("#board=1,2,3/5,0,6/4,7,8", size);
      await proves(page, 4);
      const press = async (part, ...keys) => {
        await tabTo(page, part, part.includes("tools") ? "Shift+Tab" : "Tab");
        for (const key of keys) await page.keyboard.press(key);
      };
      await press("#arrange", "Enter");
      await press("#tools [value=lock]", "Enter");
      await press("#arranged button", "Enter", "ArrowRight", "Enter", "ArrowRight", "Enter");
      await press("#arranger-done", "Enter");
      await becomes(() => hashOf(page), "#board=1,2,3/5,0,6/4,7,8&lock=1,2,3");
      await page.waitForSelector("#tray:focus");
      await page.keyboard.press("ArrowDown");
      assert.equal(await boardOn(page), "123506478");

      await press("#improver summary", "Enter");
      await press("#answer");
      await page.keyboard.type("RLLDRR\n");
      await reads(page, "#gain", "Your 6 moves can be done in 4, the fewest possible.");
      await press("#copy-improved", "Enter");
      await becomes(() => clipboardOf(page), "LDRR");
      assert.deepEqual(await overflowsOn(page), []);
    }
  },

  async "a solution is improved in its own convention, and only for its own question"(visit) {
    const page = await visit("#123506478");
    await proves(page, 4);
    await page.click("#improver summary");
    const improve = async (answer) => {
      await page.fill("#answer", answer);
      await page.click("#improve");
    };
    await improve("LL");
    await reads(page, "#answer-problem", /move 2/i);
    for (const [answer, better] of [
      ["LRRULL", "RULL"],
      ["6 6 5 4 7 8", "5 4 7 8"],
    ]) {
      await improve(answer);
      await reads(page, "#improved", better);
      await reads(page, "#replaced", /^Moves 1 to \d can be/);
    }
    await enter(page, "123405786");
    await proves(page, 2);
    assert.ok(await page.isHidden("#improved"));
    await holds(page, "#answer", "6 6 5 4 7 8");
  },
};
