// Clicks through the demo page. With SLERP_SCREENSHOTS set to a folder, it saves pictures there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { serveDemo } from "../scripts/demo.js";
import { built, inChromium, inFirefox, realFile } from "../scripts/shared.js";

const { url, stop } = await serveDemo(0);
after(stop);

const save = (page, name, fullPage = true) => process.env.SLERP_SCREENSHOTS && page.screenshot({ path: join(process.env.SLERP_SCREENSHOTS, `${name}.png`), fullPage });
const pictures = (page) => page.$$eval("#turns canvas", (canvases) => canvases.map((canvas) => canvas.toDataURL()));
const says = (page, id, pattern) => page.waitForFunction(([place, text]) => new RegExp(text).test(document.getElementById(place).textContent), [id, pattern.source]);
const isInView = (page, id) => page.$eval(id, (element) => element.getBoundingClientRect().top > -1 && element.getBoundingClientRect().bottom < innerHeight + 1);
const slide = (page, id, value) => page.$eval(id, (slider, to) => ["input", "change"].forEach((kind) => Object.assign(slider, { value: to }).dispatchEvent(new Event(kind))), value);

function drop(page, name, bytes) {
  return page.evaluate(([fileName, contents]) => {
    const event = new Event("drop", { cancelable: true });
    dispatchEvent(Object.assign(event, { dataTransfer: { files: [new File([Uint8Array.fromBase64(contents)], fileName)] } }));
  }, [name, Buffer.from(bytes).toString("base64")]);
}

for (const [browser, inBrowser] of [["chromium", inChromium], ["firefox", inFirefox]]) {
  test(`the demo responds to its controls in ${browser}, at desktop and phone widths`, () => inBrowser(async (page) => {
    await page.setViewportSize({ width: 1200, height: 800 });
    await page.goto(url);
    await says(page, "frame-time", /\d ms/);
    await page.click("#crowd-play");
    await save(page, `${browser}-top`, false);
    await slide(page, "#count", "50");
    await page.click("#with-mixer");
    await page.click("#crowd-play");
    await says(page, "frame-time", /\d ms/);
    await page.click("#with-crowd");

    await drop(page, "<b>notes.txt", "hello");
    await says(page, "crowd-status", /<b>notes.txt cannot be played: it is not a .glb file/);
    const generated = join(built, "../dropped.glb");
    execFileSync(process.env.SLERP_POSES, ["generate", generated]);
    await drop(page, "mine.glb", readFileSync(realFile("Fox.glb") ?? generated));
    await says(page, "crowd-status", /This is mine.glb/);
    await page.click("#crowd-play");

    await page.locator("#turns").scrollIntoViewIfNeeded();
    await page.waitForFunction(() => document.querySelector("#t").value !== "0.3");
    await slide(page, "#t", "0.9");
    const before = await pictures(page);
    await slide(page, "#angle", "180");
    await slide(page, "#t", "0.239");
    assert.equal((await pictures(page)).filter((picture, index) => picture !== before[index]).length, 3);
    assert.equal(await page.textContent("#nlerp-error"), "8.15°");
    assert.ok(parseFloat(await page.textContent("#slerp-error")) < 3e-4);

    await page.setViewportSize({ width: 360, height: 740 });
    await page.locator("#path").scrollIntoViewIfNeeded();
    assert.ok(await isInView(page, "#angle"), "the sliders stay with their pictures");
    await page.click("#measure");
    await page.waitForSelector("#progress");
    await says(page, "status", /Shorter is better/);
    assert.deepEqual(await page.locator("#speed .name").allTextContents(), ["three.js slerpFlat", "gl-matrix slerp", "slerp", "slerpFlat", "slerpBatch", "slerpBatch, no copies", "nlerp"]);
    assert.equal(await page.evaluate(() => document.activeElement.id), "measure");
    assert.ok(await isInView(page, "#results"));
    for (const [name, width] of [["phone", 360], ["desktop", 1200]]) {
      await page.setViewportSize({ width, height: 800 });
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `the page overflows at ${width}`);
      await save(page, `${browser}-${name}`);
    }
  }));
}

test("the demo respects its visitor's settings, and the Back button", () => inChromium(async (page) => {
  await page.emulateMedia({ reducedMotion: "reduce", forcedColors: "active" });
  await page.goto(url);
  assert.deepEqual(await page.locator("#play, #crowd-play").allTextContents(), ["Play", "Play"]);
  for (const name of ["Characters", "Angle", "Progress, t"]) assert.equal(await page.getByRole("slider", { name }).count(), 1);
  await page.fill("#angle", "33");
  await page.goto("about:blank");
  await page.goBack();
  await page.waitForFunction(() => document.querySelector("#angle-value").textContent === `${document.querySelector("#angle").value}°`);
  await page.click("#measure");
  await page.waitForSelector(".bar");
  const [bar, card] = await page.$$eval("#race, #speed .bar", (found) => found.slice(0, 2).map((each) => getComputedStyle(each).backgroundColor));
  assert.notEqual(bar, card);
  await save(page, "forced-colours");

  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.reload();
  await says(page, "problem", /WebAssembly turned off/);
  await says(page, "nlerp-error", /°/);
}));
