// check_page.mjs BROWSER: plays report.html and measures the plots, all in the current folder.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

const { chromium } = createRequire(import.meta.url)("playwright-core");
const browser = await chromium.launch({ executablePath: process.argv[2] });
const GOAL = "#123456780";
const faults = [];

/**
 * @param {string} file
 * @param {string} [hash]
 * @param {object} [options]
 */
async function open(file, hash = "", options = {}) {
  const address = pathToFileURL(file).href;
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
  await page.goto(address + hash);
  return page;
}

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
const distanceOn = async (page) => Number(await page.textContent("#distance"));

/** @param {Page} page */
const hashOf = (page) => page.evaluate(() => location.hash);

/**
 * @param {Page} page
 * @param {number} distance
 * @param {(tile: import("playwright-core").Locator) => Promise<void>} press
 */
async function playToGoal(page, distance, press) {
  for (let left = distance; left > 0; left--) {
    assert.equal(await distanceOn(page), left);
    await press(page.locator("#tray .best").first());
  }
  assert.equal(await hashOf(page), GOAL);
  assert.equal(await page.textContent("#status"), `Solved in ${distance} moves, the fewest possible`);
}

async function checkMouseAndKeys() {
  const page = await open("report.html", "#867254301");
  await playToGoal(page, 31, (tile) => tile.click());

  await page.click(".boards a");
  await page.waitForSelector("#distance:text-is('31')");
  await playToGoal(page, 31, async (tile) => {
    const way = await tile.getAttribute("data-goes");
    await page.keyboard.press(`Arrow${way[0].toUpperCase()}${way.slice(1)}`);
  });

  await page.keyboard.press("ArrowLeft"); // no tile is right of the blank
  await page.locator("[data-tile='1']").click({ force: true });
  assert.equal(await hashOf(page), GOAL);
  await page.locator("[data-tile='8']").press("Enter");
  assert.equal(await hashOf(page), "#123456708");
  await page.click("#undo");
  assert.equal(await hashOf(page), GOAL);
}

async function checkScrambleAndSolve() {
  const page = await open("report.html");
  await page.locator("#depth").fill("30");
  await page.click("#scramble");
  const hash = await hashOf(page);
  await page.reload();
  assert.deepEqual([await distanceOn(page), await hashOf(page)], [30, hash]);

  await page.uncheck("#hints");
  assert.equal(await page.locator("#tray .best").count(), 0);
  await page.click(".linear .wide [data-depth='4']");
  assert.equal(await distanceOn(page), 4);
  await page.click("#solve");
  await page.waitForSelector("#status:text('Solved in 4 moves')");
  assert.equal(await hashOf(page), GOAL);

  await page.click("label[for=logarithmic]");
  assert.ok(await page.isVisible(".logarithmic .wide svg"));
  assert.ok(await page.isHidden(".linear .wide svg"));
}

async function checkPhone() {
  const viewport = { width: 340, height: 700 };
  const page = await open("report.html", "#261354078", { viewport, hasTouch: true, isMobile: true });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  await playToGoal(page, 20, (tile) => tile.tap());
}

async function checkBadAddresses() {
  const unsolvable = await open("report.html", "#213456780");
  assert.match(await unsolvable.textContent("#status"), /cannot reach the goal/);
  assert.ok(await unsolvable.isDisabled("#solve"));
  const garbled = await open("report.html", "#<b>12</b>%");
  assert.match(await garbled.textContent("#status"), /no such board/);
  assert.equal(await distanceOn(garbled), 22);
}

// The published counts at depths 10, 20 and 24 are 286, 16,993 and 24,047.
async function checkPlots() {
  for (const [file, level] of [["linear.svg", Number], ["log.svg", Math.log10]]) {
    const page = await open(file);
    const [low, middle, high] = await page.evaluate(() =>
      [10, 20, 24].map(
        (depth) => document.querySelector(`[data-depth="${depth}"]`).lastChild.getBBox().height,
      ),
    );
    const expected = (level(16993) - level(286)) / (level(24047) - level(286));
    assert.ok(Math.abs((middle - low) / (high - low) - expected) < 0.001, file);
  }
  const page = await open("lines.svg");
  assert.equal(await page.evaluate(() => document.querySelectorAll(":root > .series").length), 9);
}

try {
  await checkMouseAndKeys();
  await checkScrambleAndSolve();
  await checkPhone();
  await checkBadAddresses();
  await checkPlots();
  assert.deepEqual(faults, []);
} finally {
  await browser.close();
}
