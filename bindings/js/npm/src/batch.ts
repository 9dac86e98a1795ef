import { careful } from "./careful.js";
import { type Floats, checkFloats, overlap } from "./checks.js";
import { refuse } from "./errors.js";
import { BATCH_RELAXED, BATCH_SIMD128 } from "./generated/modules.js";
import { backend, heap, instantiate, shared } from "./memory.js";
import { slerpFlat } from "./slerp.js";

interface Exports {
  slerp(out: number, from: number, to: number, t: number, blocks: number): void;
}

/** How many elements are staged at a time, and where. All four fit in the first-level cache. */
const enum Stage {
  /** Below this many elements, the copies and the call cost more than WebAssembly saves. */
  Fewest = 12,
  Chunk = 512,
  Out = 64,
  From = Out + 16 * Chunk,
  To = From + 16 * Chunk,
  T = To + 16 * Chunk,
}

let wasm: Exports | undefined;
/** Views of the staged output by their size, because making one costs as much as ten slerps. */
const stagedOut: Float32Array[] = [];

/**
 * Slerps each quaternion of `from` towards its partner in `to`, with `slerp`'s bounds, and returns
 * `out`. `t` is one number, or one for each quaternion.
 *
 * The arrays are all `Float32Array`s, or all `Float64Array`s, whose results are within 1e-12°.
 * `out` may be an input or overlap one. Arrays from a `WasmBuffer` are not copied.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function slerpBatch<T extends Floats>(out: T, from: Floats, to: Floats, t: number | Floats): T {
  const length = out?.length, count = length >>> 2, kind = out?.BYTES_PER_ELEMENT === 8 ? Float64Array : Float32Array;
  checkFloats("out", out, length, kind);
  if (length & 3) refuse(RangeError, "out.length", "a multiple of 4", length);
  checkFloats("from", from, length, kind);
  checkFloats("to", to, length, kind);
  if (typeof t !== "number") {
    if (!ArrayBuffer.isView(t)) refuse(TypeError, "t", `a number or a ${kind.name}`, t);
    checkFloats("t", t, count, kind);
  }
  if (count > 1) {
    // Results are written in order, so an input only needs saving if it starts before `out`.
    if (from.byteOffset < out.byteOffset && overlap(from, out)) from = from.slice();
    if (to.byteOffset < out.byteOffset && overlap(to, out)) to = to.slice();
    if (typeof t !== "number" && overlap(t, out)) t = t.slice();
  }
  if (kind === Float64Array) {
    for (let index = 0; index < count; index++) careful(out, 4 * index, from, 4 * index, to, 4 * index, typeof t === "number" ? t : t[index]);
  } else if (typeof t !== "number") {
    (count < Stage.Fewest ? withEachT : inWasm)(out, from, to, t, count);
  } else {
    // Short and long batches round `t` alike, and JavaScript takes one that would overflow or become an end.
    const rounded = Math.fround(t), fits = rounded === t || (Number.isFinite(rounded) && rounded !== 0 && rounded !== 1);
    (count < Stage.Fewest || !fits ? withOneT : inWasm)(out, from, to, fits ? rounded : t, count);
  }
  return out;
}

// A loop for each kind of `t`, which then stays an unboxed number, with room to inline `slerpFlat`.
function withOneT(out: Floats, from: Floats, to: Floats, t: number, count: number): void {
  for (let index = 0; index < count; index++) slerpFlat(out, 4 * index, from, 4 * index, to, 4 * index, t);
}

function withEachT(out: Floats, from: Floats, to: Floats, t: Floats, count: number): void {
  for (let index = 0; index < count; index++) slerpFlat(out, 4 * index, from, 4 * index, to, 4 * index, t[index]);
}

/** The address of `length` numbers of `array` from `start`, staged at `stage` unless `array` is in `memory`. */
function address(array: Floats, start: number, length: number, stage: number, memory: ArrayBuffer | false): number {
  if (array.buffer === memory) return array.byteOffset + 4 * start;
  heap().set(length === array.length ? array : array.subarray(start, start + length), stage / 4);
  return stage;
}

function inWasm(out: Floats, from: Floats, to: Floats, t: number | Floats, count: number): void {
  wasm ??= instantiate<Exports>(backend() === "simd128" ? BATCH_SIMD128 : BATCH_RELAXED, shared());
  if (typeof t === "number") heap().fill(t, Stage.T / 4, Stage.T / 4 + Math.min(count, Stage.Chunk) + 3);
  const buffer = heap().buffer;
  for (let start = 0; start < count; start += Stage.Chunk) {
    const size = Math.min(Stage.Chunk, count - start);
    // Rust works in blocks of four, so a ragged chunk is staged, where there is room to overrun.
    const memory = size % 4 === 0 && buffer;
    // It also must not be handed an output that overlaps an input.
    const direct = out.buffer === memory && !overlap(out, from) && !overlap(out, to);
    wasm.slerp(
      direct ? out.byteOffset + 16 * start : Stage.Out,
      address(from, 4 * start, 4 * size, Stage.From, memory),
      address(to, 4 * start, 4 * size, Stage.To, memory),
      typeof t === "number" ? Stage.T : address(t, start, size, Stage.T, memory),
      (size + 3) >> 2,
    );
    if (direct) continue;
    if (!stagedOut[size]?.length) stagedOut[size] = new Float32Array(buffer, Stage.Out, 4 * size);
    out.set(stagedOut[size], 4 * start);
  }
}
