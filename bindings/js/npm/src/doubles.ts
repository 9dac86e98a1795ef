// The single calls that run the Rust code, in doubles and in a small memory of their own.
import { checkArray, checkNumber, checkOutput, refuse } from "./errors.js";
import { DOUBLES } from "./generated/modules.js";
import { instantiate } from "./memory.js";
import type { Numbers, Output } from "./types.js";

interface Exports {
  rotate_towards(ends: number, maxRadians: number): void;
  squad_controls(keysAndTimes: number): void;
  blend(out: number, rotations: number, weights: number, count: number): number;
}

/** Arguments go in the lower half of the stack's page, which the stack does not reach. */
const STAGE = 64;
const MOST_ROTATIONS = 512;

let wasm: Exports;
let stage: Float64Array;

function start(): void {
  const memory = new WebAssembly.Memory({ initial: 2 });
  wasm = instantiate<Exports>(DOUBLES, memory);
  stage = new Float64Array(memory.buffer, STAGE);
}

function copy(to: Output, toOffset: number, from: Numbers, fromOffset: number): void {
  for (let axis = 0; axis < 4; axis++) to[toOffset + axis] = from[fromOffset + axis];
}

/** Throws unless `arrays` holds `count` arrays, which pass `check` for `length`. */
function checkEach(name: string, arrays: readonly Numbers[], count: number, length: number, check = checkArray): void {
  if (!Array.isArray(arrays)) refuse(TypeError, name, "an array of arrays", arrays);
  if (arrays.length !== count) refuse(RangeError, `${name}.length`, `${count}`, arrays.length);
  for (let index = 0; index < count; index++) {
    if (typeof arrays[index]?.[length - 1] !== "number") check(`${name}[${index}]`, arrays[index], length);
  }
}

/**
 * Turns `from` towards `to` by at most `maxRadians`, and gives `to` itself once it is in reach. A negative
 * step turns away, no further than half a turn from `to`.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function rotateTowards<T extends Output>(out: T, from: Numbers, to: Numbers, maxRadians: number): T {
  checkOutput("out", out, 4);
  checkArray("from", from, 4);
  checkArray("to", to, 4);
  checkNumber("maxRadians", maxRadians);
  if (!wasm) start();
  copy(stage, 0, from, 0);
  copy(stage, 4, to, 0);
  wasm.rotate_towards(STAGE, maxRadians);
  copy(out, 0, stage, 0);
  return out;
}

/**
 * Writes `squad`'s arguments `p, a, b, q` to the four arrays of `out`, for the segment from `keys[1]` to
 * `keys[2]` of four keys at four `times`. At either end of a track, repeat the key and its time.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function squadControls<T extends readonly Output[]>(out: T, keys: readonly Numbers[], times: Numbers): T {
  checkEach("out", out, 4, 4, checkOutput);
  checkEach("keys", keys, 4, 4);
  checkArray("times", times, 4);
  if (!wasm) start();
  for (let key = 0; key < 4; key++) copy(stage, 4 * key, keys[key], 0);
  copy(stage, 16, times, 0);
  wasm.squad_controls(STAGE);
  for (let key = 0; key < 4; key++) copy(out[key], 0, stage, 4 * key);
  return out;
}

/**
 * Mixes up to 512 `rotations` by their `weights`, with no jump as the weights move. Their order and signs
 * do not matter, and one whose weight is zero or negative is ignored. A weight that is not finite gives NaN.
 *
 * Each can also be a whole pose, as long as `out`, which is then blended joint by joint. `out` may be one of them.
 *
 * @throws TypeError or RangeError that names the wrong argument, or if no weight is positive, with `out` untouched.
 */
export function blend<T extends Output>(out: T, rotations: readonly Numbers[], weights: Numbers): T {
  checkOutput("out", out, 4);
  checkArray("weights", weights, 1);
  const count = weights.length, length = out.length || (rotations?.[0]?.length ?? 4);
  if (count > MOST_ROTATIONS) refuse(RangeError, "weights.length", `at most ${MOST_ROTATIONS}`, count);
  if (length % 4) refuse(RangeError, "out.length", "a multiple of 4", length);
  checkEach("rotations", rotations, count, length);
  if (!wasm) start();
  const firstWeight = 4 * count + 4;
  for (let index = 0; index < count; index++) {
    if (typeof weights[index] !== "number") checkNumber(`weights[${index}]`, weights[index]);
    stage[firstWeight + index] = weights[index];
  }
  for (let offset = 0; offset < length; offset += 4) {
    for (let index = 0; index < count; index++) copy(stage, 4 * index + 4, rotations[index], offset);
    if (!wasm.blend(STAGE, STAGE + 32, STAGE + 8 * firstWeight, count)) throw new RangeError("weights must have a positive one, but it has none.");
    copy(out, offset, stage, 0);
  }
  return out;
}
