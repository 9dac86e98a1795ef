import { writeUnit } from "./kernel.js";
import { careful, checkPair } from "./careful.js";
import { dot, first, mix, normalize, second } from "./point.js";
import type { Numbers, Output } from "./types.js";

/** Nlerps if the arguments are ordinary, and says whether they were. */
const quick = (out: Output, from: Numbers, to: Numbers, t: number): number => {
  const x = from[0], y = from[1], z = from[2], w = from[3], toX = to[0], toY = to[1], toZ = to[2], toW = to[3];
  const product = x * toX + y * toY + z * toZ + w * toW, rest = 1 - t;
  const squared = x * x + y * y + z * z + w * w, toSquared = toX * toX + toY * toY + toZ * toZ + toW * toW;
  if (!(product * product * rest * t > 1e-12 * squared * toSquared && squared > 1e-99 && toSquared > 1e-99 && squared + toSquared < 1e99)) return 0;
  // Only the ratio of the lengths matters.
  const share = t * (1 - 2 * +(product < 0)) * (Math.abs(squared - toSquared) > 1e-6 * squared ? Math.sqrt(squared / toSquared) : 1);
  return writeUnit(out, 0, x * rest + toX * share, y * rest + toY * share, z * rest + toZ * share, w * rest + toW * share);
};

/** Leaves the ends and the sign at half a turn to slerp's careful path. */
const carefulNlerp = (out: Output, from: Numbers, to: Numbers, t: number): void => {
  checkPair(out, from, to, t);
  if (t === 0 || t === 1) return careful(out, 0, from, 0, to, 0, t);
  careful(first, 0, from, 0, to, 0, 0);
  careful(second, 0, from, 0, to, 0, 1);
  normalize(first);
  normalize(second);
  mix(second, 1, first, -1);
  // Weights that neither cancel nor overflow, for any `t`.
  const shrink = 1 / Math.max(1, (Math.abs(t) / 2) * Math.sqrt(dot(second, second)));
  mix(first, shrink, second, t * shrink);
  writeUnit(out, 0, first[0], first[1], first[2], first[3]);
};

/**
 * Normalised lerp along the short arc: `slerp`'s path and exact ends, straying from it by up to 8.15°.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export const nlerp = <T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T => {
  if (!(out?.[3] !== undefined && from && to && typeof t === "number" && quick(out, from, to, t))) carefulNlerp(out, from, to, t);
  return out;
};
