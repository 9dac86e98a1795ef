import { checkNumber } from "./errors.js";
import { slerp } from "./slerp.js";
import type { Numbers, Output } from "./types.js";

/**
 * Turns `from` towards `to` for `dt`, covering half of the remaining turn in each `halfLife`, at any
 * frame rate. A zero `dt` gives `from`, and otherwise a zero `halfLife` arrives. A negative one of either
 * counts as zero.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `out` untouched.
 */
export function damp<T extends Output>(out: T, from: Numbers, to: Numbers, halfLife: number, dt: number): T {
  checkNumber("halfLife", halfLife);
  checkNumber("dt", dt);
  const halfLives = dt <= 0 && !Number.isNaN(halfLife) ? 0 : dt / Math.max(halfLife, 0);
  return slerp(out, from, to, -Math.expm1(-Math.LN2 * halfLives));
}
