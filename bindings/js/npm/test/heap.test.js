// The memory of clips and buffers, in a Node that has little of it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { built } from "../scripts/shared.js";

const PRELUDE = `
  import assert from "node:assert/strict";
  import { Clip, WasmBuffer } from "${pathToFileURL(join(built, "index.js"))}";
  const track = (keys, interpolation) => ({
    times: Float32Array.from({ length: keys }, (_, key) => key),
    values: new Float32Array(keys * (interpolation === "cubicspline" ? 12 : 4)).fill(0.5),
    interpolation,
  });
  const pose = (clip) => [...clip.sample(new Float32Array(4 * clip.length), 0.5)];`;

/** Runs `code` with at most 16 MB of WebAssembly memory, and returns what it prints. */
const confined = (code) => execFileSync(process.execPath, ["--wasm-max-mem-pages=256", "--input-type=module", "--eval", PRELUDE + code], { encoding: "utf8" }).trim();

test("a view of a freed buffer reaches only other buffers", () => {
  const printed = confined(`
    const buffers = [3, 40000, 17, 500].map((length) => new WasmBuffer(length)), pad = new WasmBuffer(1e6);
    new Clip([track(20000)]).free();
    const stale = buffers.map((buffer) => buffer.array);
    for (const buffer of [...buffers, pad]) buffer.free();
    const clips = [2, 9, 100, 5000].map((keys) => new Clip([track(keys)]));
    for (const view of stale) assert.ok(view.fill(NaN).length > 0);
    for (const clip of [...clips, new Clip([track(50)])]) assert.deepEqual(pose(clip), [0.5, 0.5, 0.5, 0.5]);
    console.log(new WasmBuffer(1e6).array.every((value) => value === 0));
  `);
  assert.equal(printed, "true");
});

test("buffers never overlap, and freed neighbours join up", () => {
  const printed = confined(`
    const live = new Map();
    for (let round = 0, seed = 1; round < 5000; round++) {
      const slot = (seed = (seed * 48271) % 2147483647) % 40;
      assert.ok(live.get(slot)?.array.every((value) => value === slot) ?? true);
      live.get(slot)?.free();
      live.set(slot, new WasmBuffer(seed % 3001)).get(slot).array.fill(slot);
    }
    for (const buffer of live.values()) buffer.free();
    console.log(new WasmBuffer(4e6).length);
  `);
  assert.equal(printed, "4000000");
});

test("running out of memory is a RangeError that leaks nothing, and spares other clips", () => {
  const printed = confined(`
    const kept = new Clip([track(3)]), fits = (tracks) => {
      try {
        new Clip(tracks).free();
        return true;
      } catch (error) {
        assert.ok(error instanceof RangeError && error.message.endsWith("do not fit in WebAssembly memory."), error);
        return false;
      }
    };
    const outcomes = [];
    for (const interpolation of ["step", "linear", "squad", "cubicspline"]) {
      for (const count of [1, 2, 30]) {
        for (let keys = 4e4; keys < 6e5; keys *= 1.25) outcomes.push(fits(Array(count).fill(track(Math.floor(keys / count), interpolation))));
      }
    }
    const tooMany = Array(9).fill(track(3e4));
    for (let round = 0; round < 300; round++) assert.ok(!fits(tooMany));
    assert.throws(() => new WasmBuffer(5e6), RangeError);
    assert.deepEqual(pose(kept), [0.5, 0.5, 0.5, 0.5]);
    console.log(new Set(outcomes).size, fits([track(2e5)]));
  `);
  assert.equal(printed, "2 true");
});

test("the memory grows seldom, however many clips there are", () => {
  const printed = confined(`
    const probe = new WasmBuffer(1), sizes = new Set(), clips = [];
    while (clips.push(new Clip([track(100)])) < 3000) sizes.add(probe.array.buffer.byteLength);
    console.log(sizes.size);
  `);
  assert.ok(Number(printed) < 15, printed);
});
