// The installed package through bundlers, from another origin and under security policies, each with
// no settings.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { serve } from "./server.mjs";

const checkout = process.env.TILEBASE_CHECKOUT;
const { launch } = await import(`${checkout}/tests/support/browser.mjs`);
const tools = `${checkout}/build/npm/node_modules`;
const tool = createRequire(`${tools}/`);

const browsers = [await launch("chromium"), await launch("firefox")];
after(() => Promise.all(browsers.map((browser) => browser.close())));
const origin = await serve();

const ASK = 'open("3x3").then((puzzle) => puzzle.distance("867254301")).catch(String)';
const SHOW = `${ASK}.then((answer) => (document.title = answer));`;
const pageWith = (script) =>
  `<!doctype html><link rel="icon" href="data:,"><script ${script}></script>`;

mkdirSync("src", { recursive: true });
writeFileSync("src/index.js", `import { open } from "tilebase";\n${SHOW}`);
writeFileSync("index.html", pageWith('type="module" src="/src/index.js"'));
writeFileSync("server-app.js", `import { open } from "tilebase";\n${ASK}.then(console.log);`);

/**
 * The page's answer in each browser, and what they complained of.
 * @param {string} address
 */
async function answersAt(address) {
  const [answers, complaints] = [[], []];
  for (const browser of browsers) {
    const page = await browser.newPage();
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    page.on("response", (reply) => reply.status() >= 400 && complaints.push(reply.url()));
    await page.goto(address);
    // A page's policy may forbid what waitForFunction does.
    await page.waitForSelector("title", { state: "attached", timeout: 90_000 });
    answers.push(await page.title());
    await page.close();
  }
  return { answers, complaints };
}

/** @param {string} address */
const works = async (address) =>
  assert.deepEqual(await answersAt(address), { answers: ["31", "31"], complaints: [] });

/** @param {string[]} words */
const node = (...words) => execFileSync("node", words, { encoding: "utf8" }).trim();

test("Vite serves it and builds it, with no warning", async () => {
  const vite = await import(`${tools}/vite/dist/node/index.js`);
  const warnings = [];
  const warn = (text) => warnings.push(text);
  const customLogger = { ...vite.createLogger("silent"), warn, warnOnce: warn, error: warn };
  const server = await vite.createServer({ customLogger, server: { host: "127.0.0.1", port: 0 } });
  try {
    await works((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
  await vite.build({ customLogger, base: "./", build: { outDir: "by-vite" } });
  await works(`${origin}/by-vite/index.html`);
  // Its advice on any chunk of over 500 kB is to load it lazily, as this one is.
  assert.deepEqual(
    warnings.filter((text) => !text.includes("larger than 500 kB")),
    [],
  );
});

test("esbuild bundles it into one file, for a browser and for Node", async () => {
  const bundle = (options) =>
    assert.deepEqual(
      tool("esbuild").buildSync({ bundle: true, minify: true, ...options }).warnings,
      [],
    );
  bundle({ entryPoints: ["src/index.js"], outfile: "by-esbuild/app.js" });
  writeFileSync("by-esbuild/index.html", pageWith('src="app.js"'));
  await works(`${origin}/by-esbuild/index.html`);
  for (const [format, outfile] of [
    [undefined, "by-esbuild/app.cjs"],
    ["esm", "by-esbuild/app.mjs"],
  ]) {
    bundle({ entryPoints: ["server-app.js"], platform: "node", format, outfile });
    assert.equal(node(outfile), "31");
  }
});

test("webpack bundles it, with no warning but that of size", async () => {
  const stats = await promisify(tool("webpack"))({
    mode: "production",
    output: { path: resolve("by-webpack") },
  });
  const { errors, warnings } = stats.compilation;
  assert.deepEqual(
    [...errors, ...warnings].map(String).filter((text) => !/size limit/.test(text)),
    [],
  );
  writeFileSync("by-webpack/index.html", pageWith('src="main.js"'));
  await works(`${origin}/by-webpack/index.html`);
});

test("Vitest runs it under jsdom", () => {
  const check = `test("it solves", async () => expect([typeof document, await ${ASK}]).toEqual(["object", 31]));`;
  writeFileSync("app.spec.js", `import { open } from "tilebase";\n${check}`);
  const words = [
    `${tools}/vitest/vitest.mjs`,
    "run",
    "app.spec.js",
    "--globals",
    "--environment=jsdom",
  ];
  const { status, stdout, stderr } = spawnSync("node", words, { encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
});

test("require works in this Node, and engines names only versions where it does", () => {
  const script = `const { open } = require("tilebase"); ${ASK}.then(console.log)`;
  assert.equal(node("--input-type=commonjs", "-e", script), "31");
  // Node can require a module from 20.19 and from 22.12.
  const { engines } = JSON.parse(readFileSync("node_modules/tilebase/package.json", "utf8"));
  const allowed = ["20.18.3", "20.19.0", "21.7.3", "22.11.0", "22.12.0", "24.0.0"].filter(
    (version) => tool("semver").satisfies(version, engines.node),
  );
  assert.deepEqual(allowed, ["20.19.0", "22.12.0", "24.0.0"]);
});

test("a page imports it from another origin", async () => {
  const other = await serve(() => ({ "access-control-allow-origin": "*" }));
  writeFileSync(
    "remote.js",
    `import { open } from "${other}/node_modules/tilebase/index.js";\n${SHOW}`,
  );
  writeFileSync("remote.html", pageWith('type="module" src="remote.js"'));
  await works(`${origin}/remote.html`);
});

test("it runs under the manual's security policy, and a stricter one is told what to allow", async () => {
  writeFileSync("plain.js", `import { open } from "./node_modules/tilebase/index.js";\n${SHOW}`);
  writeFileSync("plain.html", pageWith('type="module" src="plain.js"'));
  const under = (policy) =>
    serve(() => ({ "content-security-policy": `${policy}; img-src data:` }));
  const manual = readFileSync("node_modules/tilebase/README.md", "utf8");
  await works(`${await under(/^Content-Security-Policy: (.*)/m.exec(manual)[1])}/plain.html`);

  const withoutBlobs = await under("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'");
  for (const page of ["plain.html", "by-vite/index.html"]) {
    assert.deepEqual((await answersAt(`${withoutBlobs}/${page}`)).answers, ["31", "31"], page);
  }
  for (const [address, remedy] of [
    [`${await under("default-src 'self'")}/plain.html`, /'wasm-unsafe-eval'/],
    [`${withoutBlobs}/by-esbuild/index.html`, /worker-src blob:/],
  ]) {
    for (const answer of (await answersAt(address)).answers) assert.match(answer, remedy);
  }
});
