// The single calls on arcs of any length.
import { LEAST_COSINE, halvedWeight, turnDirect } from "./arc.js";
import { checkArray, checkNumber, checkOutput, refuse } from "./errors.js";
import { type Point, dot, first, mix, normalize, second } from "./point.js";
import type { Numbers, Output } from "./types.js";

const third = /* @__PURE__ */ new Float64Array(4);

// These read `length` only once something is amiss, as it is slow with mixed kinds of array.
function check(out: Output, length: number, t: number): void {
  if (out?.[length - 1] === undefined) checkOutput("out", out, length);
  checkNumber("t", t);
}

/** Copies the first `length` numbers of the argument called `name`, and zeroes the rest. */
function read(point: Point, name: string, array: Numbers, length: number): void {
  const last = array?.[length - 1];
  if (typeof last !== "number") checkArray(name, array, length);
  point[0] = array[0];
  point[1] = length > 2 ? array[1] : last;
  point[2] = length > 3 ? array[2] : length > 2 ? last : 0;
  point[3] = length > 3 ? last : 0;
}

function write<T extends Output>(out: T, point: Point, length: number, scale: number): T {
  out[0] = point[0] * scale;
  out[1] = point[1] * scale;
  if (length > 2) out[2] = point[2] * scale;
  if (length > 3) out[3] = point[3] * scale;
  return out;
}

function acrossQuaternion(out: Point, [x, y, z, w]: Point): void {
  out.set([-y, x, -w, z]);
}

/** Sets `out` to the slerp that never negates, of the arguments with these names. */
function direct(out: Point, fromName: string, from: Numbers, toName: string, to: Numbers, t: number): void {
  read(out, fromName, from, 4);
  read(third, toName, to, 4);
  // Near opposite or past the ends, even the rounding of a unit length shows.
  const areUnit = Math.abs(dot(out, out) - 1) + Math.abs(dot(third, third) - 1) < 1e-6;
  if (!(areUnit && dot(out, third) > -0.5 && t > 0 && t < 1)) {
    normalize(out);
    normalize(third);
  }
  turnDirect(out, third, t, acrossQuaternion);
  normalize(out);
}

/**
 * Shoemake's SQUAD from `p` to `q`, shaped by `a` and `b`: gl-matrix's `sqlerp`, but no inner slerp
 * negates, so the curve never jumps. The ends are exact and the error is at most 1e-3°.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function squad<T extends Output>(out: T, p: Numbers, a: Numbers, b: Numbers, q: Numbers, t: number): T {
  check(out, 4, t);
  const atEnd = t === 0 || t === 1;
  direct(first, "p", p, "q", q, atEnd ? 0.5 : t);
  direct(second, "a", a, "b", b, atEnd ? 0.5 : t);
  if (atEnd && !Number.isNaN(dot(first, second))) {
    read(first, "", t ? q : p, 4);
    return write(out, first, 4, 1);
  }
  // So far out that the lean would overflow, any lean is as good as another.
  turnDirect(first, second, Math.max(2 * t * (1 - t), -Number.MAX_VALUE), acrossQuaternion);
  return write(out, first, 4, 1 / Math.sqrt(dot(first, first)));
}

function acrossVector(out: Point, [x, y, z]: Point): void {
  out.set(Math.abs(z) <= 0.5 ? [-y, x, 0, 0] : [0, -z, y, 0]);
}

/**
 * Unity's `Vector3.SlerpUnclamped`, in two dimensions if both vectors have two numbers and otherwise
 * in three: the direction turns at constant speed and the length is lerped. The ends are exact, a zero
 * vector lerps, and the relative error is at most 1e-5 × max(1, |t|) for lengths from 1e-100 to 1e100.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function vectorSlerp<T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T {
  const isPlain = out?.[2] !== undefined && from && to && typeof t === "number" && t > 0 && t < 1;
  return isPlain && quickVectorSlerp(out, from, to, t) ? out : carefulVectorSlerp(out, from, to, t);
}

/** Slerps if both vectors are ordinary and in three dimensions, and says whether they were. */
function quickVectorSlerp(out: Output, from: Numbers, to: Numbers, t: number): boolean {
  const x = from[0], y = from[1], z = from[2], toX = to[0], toY = to[1], toZ = to[2];
  const length = Math.sqrt(x * x + y * y + z * z), toLength = Math.sqrt(toX * toX + toY * toY + toZ * toZ);
  const cosine = (x * toX + y * toY + z * toZ) / (length * toLength);
  if (!(cosine > LEAST_COSINE && cosine < 2)) return false;
  const a = halvedWeight(cosine, 1 - 2 * t), b = halvedWeight(cosine, 2 * t - 1);
  const scale = (length * (1 - t) + toLength * t) / Math.sqrt(a * a + b * b + 2 * a * b * cosine);
  const fromWeight = (a / length) * scale, toWeight = (b / toLength) * scale;
  out[0] = x * fromWeight + toX * toWeight;
  out[1] = y * fromWeight + toY * toWeight;
  out[2] = z * fromWeight + toZ * toWeight;
  return true;
}

function carefulVectorSlerp<T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T {
  const length = from?.[2] === undefined ? 2 : 3;
  read(first, "from", from, length);
  read(second, "to", to, length);
  if (length === 2 && to[2] !== undefined) refuse(RangeError, "to.length", "2, as from.length is", to.length);
  check(out, length, t);
  if ((t === 0 || t === 1) && Number.isFinite(dot(first, second))) return write(out, t ? second : first, length, 1);
  if (dot(first, first) === 0 || dot(second, second) === 0) {
    mix(first, 1 - t, second, t);
    return write(out, first, length, 1);
  }
  // From the nearer end, because far out the two weights would cancel.
  const start = normalize(first), end = normalize(second), size = t < 0.5 ? start + (end - start) * t : end + (end - start) * (t - 1);
  turnDirect(first, second, t, acrossVector);
  return write(out, first, length, size / Math.sqrt(dot(first, first)));
}
