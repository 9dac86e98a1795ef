// Times each `*_loop` export of a probe module by turns, and checks it against the first one.
import { readFileSync } from "node:fs";

const COUNT = 8192;
const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])));
const start = exports.memory.grow(8) * 65536;
const [from, to, out, t] = [0, 1, 2, 3].map((index) => new Float32Array(exports.memory.buffer, start + index * 16 * COUNT, 4 * COUNT));

let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
for (let index = 0; index < COUNT; index++) {
  t[index] = random();
  for (const array of [from, to]) {
    const quat = [0, 0, 0, 0].map(() => random() - 0.5);
    array.set(quat.map((value) => value / Math.hypot(...quat)), 4 * index);
  }
}

const run = (name) => exports[`${name}_loop`](from.byteOffset, to.byteOffset, t.byteOffset, out.byteOffset, COUNT);
const best = { article: Infinity, kernel: Infinity, slerp_clamped: Infinity, slerp: Infinity };
run("article");
const wanted = out.map(Math.abs);
for (let round = 0; round < 5000; round++) {
  for (const name of Object.keys(best)) {
    const started = performance.now();
    run(name);
    best[name] = Math.min(best[name], ((performance.now() - started) * 1e6) / COUNT);
    if (round === 0 && !out.every((value, index) => Math.abs(Math.abs(value) - wanted[index]) < 3e-4)) {
      throw new Error(`${name} disagrees with the article's kernel`);
    }
  }
}
const cells = Object.entries(best).map(([name, time]) => `${name} ${time.toFixed(2)} ns`);
console.log(`${cells.join(", ")} (Node ${process.versions.node})`);
