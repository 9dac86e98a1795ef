// Clicks through the demo page. With SLERP_SCREENSHOTS set to a folder, it saves pictures there.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { serveDemo } from "../scripts/demo.js";
import { inChromium } from "../scripts/shared.js";

test("the demo responds to its controls, at desktop and phone widths", async (context) => {
  const { url, stop } = await serveDemo(0);
  context.after(stop);
  await inChromium(async (page) => {
    const pictures = () => page.$$eval("canvas", (canvases) => canvases.map((canvas) => canvas.toDataURL()));
    const error = async (name) => parseFloat(await page.textContent(`#${name}-error`));
    await page.goto(url);
    const before = await pictures();
    await page.fill("#angle", "180");
    await page.fill("#t", "0.239");
    assert.equal((await pictures()).filter((picture, index) => picture !== before[index]).length, 3);
    assert.equal(await error("nlerp"), 8.15);
    assert.ok((await error("slerp")) < 3e-4);

    await page.click("#play");
    await page.waitForFunction(() => document.querySelector("#t").value !== "0.239");
    await page.click("#play");
    await page.fill("#t", "0.239");

    await page.click("#measure");
    await page.waitForSelector(".bar");
    assert.deepEqual((await page.locator("#speed .name").allTextContents()).slice(0, 3), ["three.js slerpFlat", "gl-matrix slerp", "slerp"]);
    assert.equal(await page.locator(".bar").count(), 12);

    for (const [name, width] of [["demo", 1200], ["demo-phone", 360]]) {
      await page.setViewportSize({ width, height: 800 });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `the page overflows at ${width}`);
      if (process.env.SLERP_SCREENSHOTS) await page.screenshot({ path: join(process.env.SLERP_SCREENSHOTS, `${name}.png`), fullPage: true });
    }
  });
});
