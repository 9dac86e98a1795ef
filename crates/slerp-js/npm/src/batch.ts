import { checkFloats, overlap } from "./checks.js";
import { BATCH_RELAXED, BATCH_SIMD128 } from "./generated/modules.js";
import { heap, instantiate } from "./memory.js";
import { slerpFlat } from "./slerp.js";

interface Exports {
  slerp(out: number, from: number, to: number, t: number, blocks: number): void;
}

/** Below this many elements, the copies and the call cost more than WebAssembly saves. */
const FEWEST = 24;
/** How many elements are staged at a time, and where. All four fit in the first-level cache. */
const enum Stage {
  Chunk = 512,
  Out = 64,
  From = Out + 16 * Chunk,
  To = From + 16 * Chunk,
  T = To + 16 * Chunk,
}

let wasm: Exports | undefined;
/** Results wait here until all inputs have been read, as `out` may overlap them. */
let waiting: Float32Array | undefined;

/**
 * Slerps each quaternion of `from` towards its partner in `to`, with `slerp`'s bounds, and returns
 * `out`. `t` is one number, or one for each quaternion.
 *
 * `out` may be an input or overlap one. Arrays from a `WasmBuffer` are not copied.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function slerpBatch<T extends Float32Array>(out: T, from: Float32Array, to: Float32Array, t: number | Float32Array): T {
  const length = out?.length, count = length >>> 2;
  checkFloats("out", out, 4 * count);
  checkFloats("from", from, length);
  checkFloats("to", to, length);
  if (typeof t !== "number") checkFloats("t", t, count);
  if (count === 1) {
    slerpFlat(out, 0, from, 0, to, 0, typeof t === "number" ? t : t[0]);
  } else if (count < FEWEST) {
    inJavaScript(out, from, to, t, count);
  } else {
    inWasm(out, from, to, t, count);
  }
  return out;
}

function inJavaScript(out: Float32Array, from: Float32Array, to: Float32Array, t: number | Float32Array, count: number): void {
  const results = (waiting ??= new Float32Array(4 * FEWEST));
  for (let index = 0; index < count; index++) {
    slerpFlat(results, 4 * index, from, 4 * index, to, 4 * index, typeof t === "number" ? t : t[index]);
  }
  for (let index = 0; index < 4 * count; index++) out[index] = results[index];
}

/** `input`, or a copy if writing `out` in order could overwrite it before it is read. */
function safe(input: Float32Array, out: Float32Array): Float32Array {
  return input !== out && overlap(input, out) ? input.slice() : input;
}

/** The address of `length` numbers of `array` from `start`, staged at `stage` unless `array` is in `memory`. */
function address(array: Float32Array, start: number, length: number, stage: number, memory: ArrayBuffer | false): number {
  if (array.buffer === memory) return array.byteOffset + 4 * start;
  heap().set(length === array.length ? array : array.subarray(start, start + length), stage / 4);
  return stage;
}

function inWasm(out: Float32Array, from: Float32Array, to: Float32Array, t: number | Float32Array, count: number): void {
  wasm ??= instantiate<Exports>(BATCH_RELAXED, BATCH_SIMD128);
  from = safe(from, out);
  to = safe(to, out);
  if (typeof t === "number") heap().fill(t, Stage.T / 4, Stage.T / 4 + Math.min(count, Stage.Chunk) + 3);
  else t = safe(t, out);
  const buffer = heap().buffer;
  for (let start = 0; start < count; start += Stage.Chunk) {
    const size = Math.min(Stage.Chunk, count - start);
    // Rust works in blocks of four, so a ragged chunk is staged, where there is room to overrun.
    const memory = size % 4 === 0 && buffer;
    // It also must not be handed an output that is one of its inputs.
    const direct = out.buffer === memory && out !== from && out !== to;
    wasm.slerp(
      direct ? out.byteOffset + 16 * start : Stage.Out,
      address(from, 4 * start, 4 * size, Stage.From, memory),
      address(to, 4 * start, 4 * size, Stage.To, memory),
      typeof t === "number" ? Stage.T : address(t, start, size, Stage.T, memory),
      (size + 3) >> 2,
    );
    if (!direct) out.set(new Float32Array(buffer, Stage.Out, 4 * size), 4 * start);
  }
}
