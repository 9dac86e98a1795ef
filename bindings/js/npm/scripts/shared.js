// What the scripts and the tests have in common.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

export const sources = join(import.meta.dirname, "..");
export const workspace = join(sources, "../../..");
export const built = process.env.SLERP_PACKAGE;

/** The path of one of the real files, if they are here. */
export function realFile(name) {
  const path = join(process.env.SLERP_DATA ?? join(workspace, "../shared/data"), name);
  return existsSync(path) ? path : undefined;
}

/** esbuild's options for code that imports the built package by its name. */
export const bundling = {
  bundle: true,
  format: "esm",
  tsconfigRaw: {},
  nodePaths: [join(sources, "node_modules")],
  alias: { "slerp/three": join(built, "three.js"), slerp: join(built, "index.js") },
};

/** `code` and all that it imports, as one module. */
export async function bundle(code, options = {}) {
  const { outputFiles } = await build({ ...bundling, stdin: { contents: code, resolveDir: sources }, write: false, ...options });
  return outputFiles[0].text;
}

const onPath = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** Runs `work` on a page in headless Chromium, and fails on any error that the page throws. */
export async function inChromium(work) {
  const { chromium } = await import("playwright-core");
  return onPage(await chromium.launch({ executablePath: onPath("chromium"), args: ["--enable-unsafe-swiftshader"] }), work);
}

/** The same in the system's Firefox. Playwright 1.65 and later send it a command that Firefox 153 to 157 lack. */
export async function inFirefox(work) {
  const { firefox } = await import("playwright-core");
  const firefoxUserPrefs = { "webgl.force-enabled": true };
  return onPage(await firefox.launch({ channel: "moz-firefox", executablePath: onPath("firefox"), firefoxUserPrefs }), work);
}

async function onPage(browser, work) {
  try {
    const page = await browser.newPage();
    return await Promise.race([work(page), new Promise((_, reject) => page.on("pageerror", reject))]);
  } finally {
    await browser.close();
  }
}
