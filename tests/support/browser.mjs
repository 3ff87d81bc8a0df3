// Drives Chromium and Firefox for the tests of the pages. scripts/test installs them, and Playwright
// under build/.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { createRequire } from "node:module";
import { test } from "node:test";

/**
 * @typedef {import("playwright-core").Page} Page
 * @typedef {(address: string, options?: object) => Promise<Page>} Visit
 * @typedef {Record<string, (visit: Visit) => Promise<void>>} Checks
 */

const playwright = createRequire(new URL("../../build/npm/", import.meta.url))("playwright-core");

export const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true };
export const DESKTOP = { viewport: { width: 1280, height: 1000 }, hasTouch: false };

/**
 * What a shell command prints.
 * @param {string} command
 * @param {string} [input]
 */
export const shell = (command, input) => execSync(command, { encoding: "utf8", input }).trim();

/** @param {"chromium" | "firefox"} name */
export function launch(name) {
  if (name === "chromium") {
    const found = "command -v chromium || command -v chromium-browser || command -v google-chrome";
    return playwright.chromium.launch({ executablePath: shell(found) });
  }
  return playwright.firefox.launch({
    channel: "moz-firefox", // Mozilla's own build, over WebDriver BiDi
    executablePath: shell("command -v firefox-esr || command -v firefox"),
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1, "dom.events.testing.asyncClipboard": true },
  });
}

/**
 * Runs each check in visits of its own. A script's error or an outside request fails it. Unless a
 * check chooses a size, Chromium has a desktop's and Firefox a phone's. ONLY in the environment
 * picks checks by their names.
 * @param {"chromium" | "firefox"} name
 * @param {string} site how every address starts
 * @param {Checks} checks
 */
export async function runChecks(name, site, checks) {
  const chosen = Object.entries(checks)
    .map(([title, check]) => [`${name}: ${title}`, check])
    .filter(([title]) => new RegExp(process.env.ONLY ?? "").test(title));
  if (!chosen.length) return;
  const browser = await launch(name);
  const usual = (options) =>
    name === "firefox"
      ? PHONE
      : {
          ...DESKTOP,
          isMobile: Boolean(options.hasTouch),
          reducedMotion: "reduce",
          permissions: ["clipboard-read", "clipboard-write"],
        };
  for (const [title, check] of chosen) {
    await test(title, async () => {
      const faults = [];
      const visit = async (address, { prepare, ...options } = {}) => {
        const context = await browser.newContext({ ...usual(options), ...options });
        context.setDefaultTimeout(Number(process.env.PATIENCE ?? 90_000));
        context.on("weberror", (event) => faults.push(event.error().message));
        context.on(
          "console",
          (message) => message.type() === "error" && faults.push(message.text()),
        );
        context.on("request", (request) => {
          const url = request.url().replace(/^blob:/, "");
          if (!url.startsWith(site) && url !== "data:,") faults.push(url);
        });
        const page = await context.newPage();
        await prepare?.(page);
        await page.goto(site + address, prepare && { waitUntil: "commit" });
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
 * Goes back or forward. In Firefox, goBack would wait for a page to load.
 * @param {Page} page
 * @param {number} steps
 */
export const travel = (page, steps) =>
  page.evaluate(
    (delta) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.go(delta);
      }),
    steps,
  );

/**
 * @param {Page} page
 * @param {string} fragment
 */
export const openFragment = (page, fragment) =>
  page.evaluate((hash) => (location.hash = hash), fragment);

/**
 * Playwright's tap in Firefox makes no click, as a finger would.
 * @param {Page} page
 * @param {string} selector
 */
export const tap = (page, selector) =>
  page.context().browser().browserType().name() === "chromium"
    ? page.tap(selector)
    : page.click(selector);

/** @param {Page} page */
export const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());

/**
 * Clicks at the end of a field and pastes, by the clipboard.
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export async function paste(page, selector, text) {
  await page.click(selector);
  await page.keyboard.press("ControlOrMeta+End");
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

/**
 * Presses Tab until the element has the focus.
 * @param {Page} page
 * @param {string} selector
 */
export async function tabTo(page, selector, key = "Tab") {
  for (let presses = 0; presses < 40; presses++) {
    if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
    await page.keyboard.press(key);
  }
  assert.fail(`${key} does not reach ${selector}`);
}

/**
 * Waits until all of the element is on the screen.
 * @param {Page} page
 * @param {string} selector
 */
export function comesIntoView(page, selector) {
  const isInView = (part) => {
    const { top, bottom } = part.getBoundingClientRect();
    return top >= -1 && top < bottom && bottom <= innerHeight + 1;
  };
  return becomes(async () => [selector, await page.$eval(selector, isInView)], [selector, true]);
}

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
