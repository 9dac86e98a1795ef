// The single calls on arcs of any length.
import { type Point, dot, mix, normalize, turn } from "./arc.js";
import type { Numbers, Output } from "./types.js";

const first = /* @__PURE__ */ new Float64Array(4), second = /* @__PURE__ */ new Float64Array(4), third = /* @__PURE__ */ new Float64Array(4);

function refuse(name: string, array: Numbers, length: number): never {
  if (typeof array !== "object" || typeof array?.length !== "number") throw new TypeError(`${name} must be an array of numbers`);
  throw new RangeError(`${name} has ${array.length} numbers but needs ${length}`);
}

function check(out: Output, length: number, t: number): void {
  if (!(out?.length >= length || Array.isArray(out))) refuse("out", out, length);
  if (typeof t !== "number") throw new TypeError("t must be a number");
}

/** Copies the first `length` numbers of the argument called `name`, and zeroes the rest. */
function read(point: Point, name: string, array: Numbers, length: number): void {
  if (!(array?.length >= length)) refuse(name, array, length);
  point[0] = array[0];
  point[1] = array[1];
  point[2] = length > 2 ? array[2] : 0;
  point[3] = length > 3 ? array[3] : 0;
}

function write<T extends Output>(out: T, point: Numbers, length: number, scale: number): T {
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
  // Near opposite, the turn is only as good as the lengths are equal.
  if (dot(out, third) < -0.5 || !(t > 0 && t < 1)) {
    normalize(out);
    normalize(third);
  }
  turn(out, third, t, acrossQuaternion);
}

/**
 * Shoemake's SQUAD from `p` to `q`, shaped by `a` and `b`: gl-matrix's `sqlerp`, but no inner slerp
 * negates, so the curve never jumps. The ends are exact and the error is at most 1e-3°.
 *
 * @throws TypeError or RangeError that names the wrong argument.
 */
export function squad<T extends Output>(out: T, p: Numbers, a: Numbers, b: Numbers, q: Numbers, t: number): T {
  check(out, 4, t);
  const atEnd = t === 0 || t === 1;
  direct(first, "p", p, "q", q, atEnd ? 0.5 : t);
  direct(second, "a", a, "b", b, atEnd ? 0.5 : t);
  if (atEnd && !Number.isNaN(dot(first, second))) return write(out, t ? q : p, 4, 1);
  turn(first, second, 2 * t * (1 - t), acrossQuaternion);
  return write(out, first, 4, 1);
}

function acrossVector(out: Point, [x, y, z]: Point): void {
  out.set(Math.abs(z) <= 0.5 ? [-y, x, 0, 0] : [0, -z, y, 0]);
}

/**
 * Unity's `Vector3.SlerpUnclamped`, in two dimensions if `from` has two numbers and otherwise in
 * three: the direction turns at constant speed and the length is lerped. The ends are exact, a zero
 * vector lerps, and the relative error is at most 1e-5 × max(1, |t|) for lengths from 1e-100 to 1e100.
 *
 * @throws TypeError or RangeError that names the wrong argument.
 */
export function vectorSlerp<T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T {
  const length = from?.length === 2 ? 2 : 3;
  check(out, length, t);
  read(first, "from", from, length);
  read(second, "to", to, length);
  if ((t === 0 || t === 1) && Number.isFinite(dot(first, second))) return write(out, t ? second : first, length, 1);
  if (dot(first, first) === 0 || dot(second, second) === 0) {
    mix(first, first, 1 - t, second, t);
    return write(out, first, length, 1);
  }
  const size = normalize(first) * (1 - t) + normalize(second) * t;
  turn(first, second, t, acrossVector);
  return write(out, first, length, size);
}
