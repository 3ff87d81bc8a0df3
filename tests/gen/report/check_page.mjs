// Makes reports and plots in the current folder, which holds 2x7.tlb, and tries them in browsers.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { readBoard } from "../../../gen/report/web/entry.js";
import {
  PHONE,
  becomes,
  boardOn,
  comesIntoView,
  hashOf,
  openFragment,
  overflowsOn,
  paste,
  reads,
  runChecks,
  shell,
  shows,
  travel,
} from "../../support/browser.mjs";
import { arrives, chromiumPlayerChecks, enter, playerChecks } from "./player_checks.mjs";

shell(`set -e
  tilebase-stats report 3x3 -o report.html
  tilebase-stats report 4x2 --goal blank-first -o tall.html
  tilebase-stats report 3x4 --goal '=1 2 3 4/5 = = 8/9 10 11 0' -o walls.html
  tilebase-stats report 2x7 --table 2x7.tlb -o wide.html
  tilebase-stats 3x3 --plot linear.svg
  tilebase-stats 3x3 --plot log.svg --log
  tilebase-stats 3x3 --by-blank --plot lines.svg`);

const STANDARD = [1, 2, 3, 4, 5, 6, 7, 8, 0];

const everywhere = {
  ...playerChecks("report.html"),

  async "the numbers in whatever is pasted are the board"(visit) {
    const page = await visit("report.html");
    for (const text of [
      "8\t6\t7\r\n2\t5\t4\r\n3\t\t1\r\n",
      "8-6-7\n2-5-4\n3-0-1",
      "['8', '6', '7', '2', '5', '4', '3', '0', '1']",
      "array([[8, 6, 7],\n       [2, 5, 4],\n       [3, 0, 1]], dtype=uint8)",
    ]) {
      await openFragment(page, "123456780");
      await shows(page, "123456780");
      await paste(page, "#board", text);
      await page.keyboard.press("Enter");
      await arrives(page, "867254301", 31);
    }
  },

  async "a board with another goal is told this goal, and a command that answers it"(visit) {
    const page = await visit("report.html");
    await enter(page, "283104765");
    await reads(page, "#status", "It cannot reach the goal 123/456/780");
    await reads(page, "#elsewhere", /goal here is 123\/456\/780.*solver page/);
    const command = (await page.innerText("#no-moves")).split("\n").at(-1);
    assert.match(shell(command.replace("GOAL", "123804765")), /ULDR/);
    await openFragment(page, "board=2,8,3/1,0,4/7,6,5&goal=spiral");
    await reads(page, "#problem", /cannot take the “goal”/);
    await reads(page, "#verdict", "No board");
  },

  async "the address and the history follow a solution as it plays"(visit) {
    const page = await visit("report.html#867254301");
    await page.click("#solve");
    await reads(page, "#distance", /^2[0-8]$/);
    const seen = () =>
      page.$$eval("#tray button", (cells) => [
        `#${cells.map((cell) => cell.dataset.tile).join("")}`,
        location.hash,
      ]);
    const [board, address] = await seen();
    assert.equal(address, board);
    await travel(page, -1);
    await arrives(page, "867254301", 31);
    await travel(page, 1);
    await reads(page, "#status", /^([3-9]|\d\d) moves made/);
    assert.equal(new Set(await seen()).size, 1);
  },

  async "on a short screen, a hardest board comes into view with its distance"(visit) {
    const page = await visit("report.html", { viewport: { width: 740, height: 360 } });
    await page.click(".boards a");
    await reads(page, "#distance", "31");
    for (const part of ["#distance", "#tray"]) await comesIntoView(page, part);
  },

  async "on a phone the goal is legible, and each table is explained"(visit) {
    const page = await visit("report.html", PHONE);
    const size = await page.$eval("header b", (tile) =>
      parseFloat(getComputedStyle(tile).fontSize),
    );
    assert.ok(size >= 14, `digits of ${size} px`);
    await reads(
      page,
      "p:has(+ [aria-label='Paths by depth'])",
      /optimal path is a shortest solution/,
    );
    assert.deepEqual(await overflowsOn(page), []);
  },

  async "a table with walls and a lock has a board to play"(visit) {
    const page = await visit("walls.html#1,2,3,0/5,=,=,4/9,10,11,8");
    await arrives(page, "12305==4910118", 2);
    await page.click("#tray [data-tile='3']");
    await page.click("#tray [data-tile='2']");
    await page.click("#tray [data-tile='1']", { force: true });
    await page.keyboard.press("ArrowUp");
    await arrives(page, "10235==4910118", 4);
    await page.reload();
    await reads(page, "#moves", "LLRRDD");
    await enter(page, "1 3 2 4 5 8 9 10 11 0");
    await reads(page, "#verdict", "No solution");
    await enter(page, "2 1 3 4 5 8 9 10 11 0");
    await reads(page, "#problem", /Tile 1 is locked/);
    await page.click(".boards a");
    await becomes(() => page.textContent("#distance"), await page.getAttribute("#depth", "max"));
  },
};

await runChecks("firefox", pathToFileURL("./").href, everywhere);
await runChecks("chromium", pathToFileURL("./").href, {
  ...everywhere,
  ...chromiumPlayerChecks("report.html", "Solve"),

  async "a scramble has its depth, and the slider follows the history"(visit) {
    const page = await visit("report.html");
    await reads(page, "#distance", "22");
    const first = await hashOf(page);
    await page.locator("#depth").fill("30");
    await page.click("#scramble");
    const scrambled = await boardOn(page);
    await page.click("#step");
    const controls = async () => [
      await page.inputValue("#depth"),
      await page.textContent("#chosen"),
    ];
    await travel(page, -1);
    await shows(page, scrambled);
    assert.equal(shell(`tilebase-lookup ${scrambled} --distance`), "30");
    await travel(page, -1);
    await reads(page, "#distance", "22");
    assert.deepEqual([await controls(), await hashOf(page)], [["22", "22"], first]);
    await travel(page, 1);
    await shows(page, scrambled);
    assert.deepEqual(await controls(), ["30", "30"]);
    await page.click(".boards a");
    await reads(page, "#distance", "31");
    assert.deepEqual(await controls(), ["31", "31"]);
  },

  async "the addresses of release 0.1 open the same boards"(visit) {
    const page = await visit("report.html");
    for (const fragment of ["867254301", "867/254/301", "8,6,7,2,5,4,3,0,1", "86%207254301"]) {
      await openFragment(page, "123456780");
      await shows(page, "123456780");
      await openFragment(page, fragment);
      await shows(page, "867254301");
    }
    await page.click("#tray [data-tile='3']");
    assert.equal(await hashOf(page), "#867254031");
  },

  async "the entry reads a board as tilebase-lookup does, or refuses it"(visit) {
    for (const text of [
      "283104765",
      "283 104 765",
      "283/1x4/765",
      "2,8,3;1,_,4;7,6,5",
      "2 8 3\n1 . 4\n7 6 5",
      "[[2,8,3],[1,None,4],[7,6,5]]",
      "(2, 8, 3, 1, -1, 4, 7, 6, 5)",
      "2,8,3,1,,4,7,6,5",
      "283194765",
      "２８３１０４７６５",
      "|2|8|3|\n|1|*|4|\n|7|6|5|",
      "[[2 8 3]\n [1 0 4]\n [7 6 5]]",
      "[[2. 8. 3.]\n [1. 0. 4.]\n [7. 6. 5.]]",
    ]) {
      const { start } = JSON.parse(shell("tilebase-lookup --file - --json --goal spiral", text));
      assert.deepEqual(readBoard(text, STANDARD, 3), start, text);
    }
    for (const [text, reason] of [
      ["", /no board/],
      ["12345678", /8 numbers, not 9/],
      ["2 3 4 5 6 7 8 10", /8 numbers/],
      ["1 2 3 4 5 6 7 10 0", /no tile 10/],
      ["283104765 123804765", /18 numbers/],
      ["1 2 3 x 4 5 6 . 7 8", /8 numbers/],
      ["1234/56/780", /rows have 4, 2, 3 cells/],
      ["123456580", /5 is repeated and 7 is missing/],
      ["123456790", /no tile 9/],
      ["1 2 3/? ? ?/? ? 0", /4 numbers/],
    ]) {
      assert.throws(() => readBoard(text, STANDARD, 3), reason);
    }
    const page = await visit("tall.html#01234567");
    await enter(page, "1023/4567");
    await reads(page, "#problem", /has 4 rows of 2/);
    await enter(page, "10/23/45/67");
    await reads(page, "#moves", "L");
  },

  async "a tap on the plot leaves the game alone, and offers a board"(visit) {
    const page = await visit("report.html#867254301", PHONE);
    await page.tap(".linear [data-depth='20']:visible");
    await reads(page, "#column-count", "16,993 states at 20 moves from the goal.");
    assert.equal(await boardOn(page), "867254301");
    await page.tap("#column-play");
    await reads(page, "#distance", "20");
  },

  async "the arrows move tiles after Log, and Space changes the scale"(visit) {
    const page = await visit("report.html#123405786");
    const scales = () =>
      Promise.all(
        [".linear", ".logarithmic"].map((scale) => page.locator(`${scale} svg:visible`).count()),
      );
    await page.click("label[for=logarithmic]");
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual([await boardOn(page), await scales()], ["123450786", [0, 1]]);
    await page.keyboard.press("Space");
    assert.deepEqual(await scales(), [1, 0]);
  },

  async "at every width nothing overflows, and the plot's labels are legible"(visit) {
    for (const file of ["report.html", "tall.html", "wide.html"]) {
      const page = await visit(file);
      for (const width of [330, 390, 480, 561, 600, 700, 741, 768, 900, 1021, 1280]) {
        await page.setViewportSize({ width, height: 800 });
        assert.deepEqual(await overflowsOn(page), [], `${file} at ${width}`);
        const pixels = await page
          .locator("svg:visible")
          .evaluate((svg) => 13 * svg.getScreenCTM().a);
        assert.ok(pixels >= 11 && pixels < 19, `${file} at ${width} has labels of ${pixels}`);
      }
    }
  },

  // The published counts at depths 10, 20 and 24 are 286, 16,993 and 24,047.
  async "the plots are to scale"(visit) {
    for (const [file, level] of [
      ["linear.svg", Number],
      ["log.svg", Math.log10],
    ]) {
      const page = await visit(file);
      const [low, middle, high] = await page.evaluate(() =>
        [10, 20, 24].map(
          (depth) => document.querySelector(`[data-depth="${depth}"]`).lastChild.getBBox().height,
        ),
      );
      const expected = (level(16993) - level(286)) / (level(24047) - level(286));
      assert.ok(Math.abs((middle - low) / (high - low) - expected) < 0.001, file);
    }
    const page = await visit("lines.svg");
    assert.equal(await page.evaluate(() => document.querySelectorAll(":root > .series").length), 9);
  },
});
