// Runs the races in this Node, then in Chromium. An argument picks the groups whose names contain it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { built, bundle, inChromium, realFile } from "./shared.js";

const code = await bundle(`import { runAll } from "./bench/races.js"; globalThis.runAll = runAll;`);
const filter = process.argv[2] ?? "";
const read = (name) => realFile(name) && new Uint8Array(readFileSync(realFile(name)));
const models = { fox: read("Fox.glb"), knight: read("Knight.glb") };

console.log(`== Node ${process.versions.node} ==`);
const file = join(built, "../races.mjs");
writeFileSync(file, code);
await import(pathToFileURL(file));
await globalThis.runAll(models, console.log, filter);

await inChromium(async (page) => {
  console.log(`== Chromium ${page.context().browser().version()} ==`);
  await page.exposeFunction("show", (line) => console.log(line));
  await page.addScriptTag({ content: code, type: "module" });
  await page.waitForFunction(() => globalThis.runAll);
  await page.evaluate(([given, picked]) => globalThis.runAll(given, globalThis.show, picked), [models, filter]);
});
