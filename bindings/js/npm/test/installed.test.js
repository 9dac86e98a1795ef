// The packed file, installed in another folder and used as a stranger would use it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { build, preview } from "vite";
import { bundle, inChromium, sources, workspace } from "../scripts/shared.js";

const folder = mkdtempSync(join(tmpdir(), "slerp-"));
const write = (name, text) => writeFileSync(join(folder, name), text);
const run = (program, ...rest) => execFileSync(program, rest, { cwd: folder, encoding: "utf8" }).trim();
const passes = (backend) => ({ backend, passed: 22, failures: [] });
const WITHOUT_RELAXED_SIMD = "WebAssembly.validate = () => false;";

/** A module that runs the checks on the library at `path`, and hands the result to `report`. */
const entry = (path, report, prelude = "") =>
  `import * as library from "${path}"; import { runChecks } from "./checks.js"; ${prelude} ${report}(JSON.stringify(runChecks(library)));`;

before(async () => {
  write("package.json", '{ "type": "module" }');
  run("npm", "install", "--offline", process.env.SLERP_TARBALL);
  for (const name of ["three", "gl-matrix", "core-js", "@types"]) symlinkSync(join(sources, "node_modules", name), join(folder, "node_modules", name));
  write("checks.js", await bundle('export * from "./test/checks.js";'));
});

after(() => rmSync(folder, { recursive: true }));

test("Node, both variants", () => {
  write("node.js", entry("slerp", "console.log"));
  assert.deepEqual(JSON.parse(run(process.execPath, "node.js")), passes("relaxed-simd"));
  write("node.js", entry("slerp", "console.log", WITHOUT_RELAXED_SIMD));
  assert.deepEqual(JSON.parse(run(process.execPath, "node.js")), passes("simd128"));
});

test("an engine without Uint8Array.fromHex, with the polyfill that the manual names", () => {
  const [polyfill] = readFileSync(join(workspace, "docs/javascript.md"), "utf8").match(/core-js[^`]+/);
  write("older.js", "delete Uint8Array.fromHex;");
  write("node.js", `import "./older.js"; import "${polyfill}"; ${entry("slerp", "console.log")}`);
  assert.deepEqual(JSON.parse(run(process.execPath, "node.js")), passes("relaxed-simd"));
});

test("V8 inlines the whole quick path into a caller, even once it is optimised by itself", () => {
  for (const [name, rest] of [["slerpFlat", "out, 0, a, 0, b, 0, 0.3"], ["slerp", "out, a, b, 0.3"], ["nlerp", "out, a, b, 0.3"]]) {
    write("node.js", `import { ${name} } from "slerp";
      const out = new Float32Array(4), a = Float32Array.of(0, 0, 0, 1), b = Float32Array.of(0, 0.6, 0, 0.8);
      function caller() { ${name}(${rest}); }
      for (let call = 0; call < 1000; call++) caller();
      for (const hot of [${name}, caller]) { %PrepareFunctionForOptimization(hot); caller(); %OptimizeFunctionOnNextCall(hot); caller(); }`);
    const trace = run(process.execPath, "--allow-natives-syntax", "--no-maglev", "--trace-turbo-inlining", "node.js");
    assert.match(trace, /^Inlining .* writeUnit>.* into .* caller>/m, name);
  }
});

test("Safari's engine falls back by itself", () => {
  write("jsc.js", entry("./node_modules/slerp/index.js", "print"));
  assert.deepEqual(JSON.parse(run("jsc", "-m", "jsc.js")), passes("simd128"));
});

async function inBrowser(outDir) {
  const server = await preview({ root: folder, logLevel: "error", build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
  try {
    return await inChromium(async (page) => {
      await page.goto(server.resolvedUrls.local[0], { timeout: 120_000 });
      return JSON.parse(await page.textContent("body"));
    });
  } finally {
    await server.close();
  }
}

const page = (path, prelude) => `<!doctype html><body><script type="module">${entry(path, "document.body.replaceChildren", prelude)}</script>`;

test("Chromium, from a plain module script, without relaxed SIMD", async () => {
  write("index.html", page("./node_modules/slerp/index.js", WITHOUT_RELAXED_SIMD));
  assert.deepEqual(await inBrowser("."), passes("simd128"));
});

test("Chromium, from a Vite build with no settings", async () => {
  write("index.html", page("slerp"));
  await build({ root: folder, logLevel: "error" });
  assert.deepEqual(await inBrowser("dist"), passes("relaxed-simd"));
});

test("every JavaScript sample in the docs runs, and fits the types", () => {
  const pages = ["README.md", ...readdirSync(join(workspace, "docs")).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];
  const samples = pages.flatMap((name) => [...readFileSync(join(workspace, name), "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code));
  assert.ok(samples.length >= 4);
  samples.forEach((code, index) => {
    write(`sample${index}.js`, code);
    run(process.execPath, `sample${index}.js`);
  });
  const files = samples.map((_, index) => `sample${index}.js`);
  run(join(sources, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--allowJs", "--checkJs", "--skipLibCheck", "--module", "nodenext", ...files);
});
