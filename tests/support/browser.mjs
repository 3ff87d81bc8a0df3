// Drives Chromium for the tests of the pages. scripts/test installs it, and Playwright under build/.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";

/** @typedef {import("playwright-core").Page} Page */

const { chromium } = createRequire(new URL("../../build/npm/", import.meta.url))("playwright-core");

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

/**
 * What a shell command prints.
 * @param {string} command
 * @param {string} [input]
 */
export const shell = (command, input) => execSync(command, { encoding: "utf8", input }).trim();

/**
 * Runs each check in a visit of its own. A script's error or an outside request fails it.
 * @param {string} site how every address starts
 * @param {Record<string, (visit: (address: string, options?: object) => Promise<Page>) => Promise<void>>} checks
 */
export async function runChecks(site, checks) {
  const executablePath = shell(
    "command -v chromium || command -v chromium-browser || command -v google-chrome",
  );
  const browser = await chromium.launch({ executablePath });
  for (const [name, check] of Object.entries(checks)) {
    if (!name.includes(process.env.ONLY ?? "")) continue;
    await test(name, async () => {
      const faults = [];
      const visit = async (address, options = {}) => {
        const viewport = { width: 1280, height: 1000 };
        const context = await browser.newContext({ viewport, reducedMotion: "reduce", ...options });
        context.setDefaultTimeout(Number(process.env.PATIENCE ?? 90_000));
        context.on("weberror", (event) => faults.push(event.error().message));
        context.on(
          "console",
          (message) => message.type() === "error" && faults.push(message.text()),
        );
        context.on(
          "request",
          (request) => request.url().startsWith(site) || faults.push(request.url()),
        );
        const page = await context.newPage();
        await page.goto(site + address);
        return page;
      };
      try {
        await check(visit);
        assert.deepEqual(faults, []);
      } finally {
        for (const context of browser.contexts()) await context.close();
      }
    });
  }
  await browser.close();
}

/**
 * Waits for something that is to come, and says what there was instead if it does not.
 * @param {() => Promise<unknown>} look
 * @param {unknown} expected a value, or a pattern
 */
export async function becomes(look, expected) {
  const compare = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (
    const end = Date.now() + Number(process.env.PATIENCE ?? 90_000);
    ;
    await new Promise((resolve) => setTimeout(resolve, 20))
  ) {
    try {
      return compare(await look(), expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export const reads = (page, selector, text) => becomes(() => page.textContent(selector), text);

/**
 * The tiles that are drawn, with nothing between them.
 * @param {Page} page
 */
export const boardOn = (page) =>
  page.$$eval("#tray:not(.empty) button", (cells) =>
    cells.map((cell) => cell.dataset.tile).join(""),
  );

/**
 * @param {Page} page
 * @param {string} board
 */
export const shows = (page, board) => becomes(() => boardOn(page), board);

/** @param {Page} page */
export const hashOf = (page) => page.evaluate(() => location.hash);

/**
 * Whatever would need sideways scrolling, or is cut off by a box.
 * @param {Page} page
 */
export function overflowsOn(page) {
  return page.$$eval(
    "html, .card, .scroller, .figures, .figures div, .controls > button",
    (boxes) =>
      boxes
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map((box) => `${box.tagName} ${box.id} ${box.className}`),
  );
}
