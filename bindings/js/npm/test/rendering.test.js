// Crowd's pictures against AnimationMixer's, in Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { bundle, inChromium, realFile } from "../scripts/shared.js";

const code = await bundle(`import { compareScenes } from "./test/scenes.js"; globalThis.compareScenes = compareScenes;`);

for (const name of ["the generated walker", "Knight.glb"]) {
  const isReal = name.endsWith(".glb");
  test(`${name} looks the same, with shadows and any material`, { skip: isReal && !realFile(name) && "that file is not here" }, async () => {
    const complaints = [];
    const results = await inChromium(async (page) => {
      page.on("console", (message) => /WebGLProgram|INVALID/.test(message.text()) && complaints.push(message.text()));
      await page.addScriptTag({ content: code, type: "module" });
      await page.waitForFunction(() => globalThis.compareScenes);
      return page.evaluate((bytes) => globalThis.compareScenes(bytes), isReal && new Uint8Array(readFileSync(realFile(name))));
    });
    assert.deepEqual(complaints, []);
    for (const [scene, { wrong, drawn, leaked }] of Object.entries(results)) {
      assert.ok(drawn > 3000 && wrong < drawn / 200, `${scene}: ${wrong} of ${drawn}`);
      // The mirror has a texture and a geometry of its own.
      assert.equal(leaked, scene === "a mirror" ? 2 : 0, scene);
    }
    const { calls: [ours, theirs], culled } = results.plain;
    assert.ok(ours < theirs / 3, `${ours} draw calls against ${theirs}`);
    assert.equal(culled, 2, "only the floor is left in view");
  });
}
