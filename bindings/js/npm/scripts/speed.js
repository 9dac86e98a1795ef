// Runs the races in this Node, then in Chromium.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { built, bundle, fox, inChromium } from "./shared.js";

const code = await bundle(`import { runAll } from "./bench/races.js"; globalThis.runAll = runAll;`);
const foxBytes = fox && [...readFileSync(fox)];

console.log(`== Node ${process.versions.node} ==`);
const file = join(built, "../races.mjs");
writeFileSync(file, code);
await import(pathToFileURL(file));
await globalThis.runAll(foxBytes, console.log);

await inChromium(async (page) => {
  console.log(`== Chromium ${page.context().browser().version()} ==`);
  await page.exposeFunction("show", (line) => console.log(line));
  await page.addScriptTag({ content: code, type: "module" });
  await page.waitForFunction(() => globalThis.runAll);
  await page.evaluate((bytes) => globalThis.runAll(bytes, globalThis.show), foxBytes);
});
