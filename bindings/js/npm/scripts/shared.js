// What the scripts and the tests have in common.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const sources = join(dirname(fileURLToPath(import.meta.url)), "..");
export const workspace = join(sources, "../../..");
export const built = process.env.SLERP_PACKAGE;

const foxPath = join(process.env.SLERP_DATA ?? join(workspace, "../shared/data"), "Fox.glb");
/** The path of the Fox model, if the real files are here. */
export const fox = existsSync(foxPath) ? foxPath : undefined;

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

/** Runs `work` on a page in headless Chromium, and fails on any error that the page throws. */
export async function inChromium(work) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim() });
  try {
    const page = await browser.newPage();
    return await Promise.race([work(page), new Promise((_, reject) => page.on("pageerror", reject))]);
  } finally {
    await browser.close();
  }
}
