// V8 inlines a function of up to 460 bytes of bytecode, and 766 with all that it inlines in turn.
// That halves the time, so the quick path is written to fit. It leaves the inputs' `length`
// alone, which is slow to read once a page has mixed kinds of array.
import { checkArray, checkCount, checkNumber, checkOutput } from "./errors.js";
import { lerpTerm, pullTerm, writeUnit } from "./kernel.js";
import { careful, checkPair } from "./careful.js";
import type { Numbers, Output } from "./types.js";

/** Slerps if the arguments are ordinary, and says whether they were. */
const quick = (out: Output, outOffset: number, from: Numbers, fromOffset: number, to: Numbers, toOffset: number, t: number): number | undefined => {
  const x = from[fromOffset], y = from[fromOffset + 1], z = from[fromOffset + 2], w = from[fromOffset + 3];
  const toX = to[toOffset], toY = to[toOffset + 1], toZ = to[toOffset + 2], toW = to[toOffset + 3];
  let cosine = x * toX + y * toY + z * toZ + w * toW, a = x * x + y * y + z * z + w * w, b = toX * toX + toY * toY + toZ * toZ + toW * toW;
  // Only the ratio of the lengths matters, once the cosine is right.
  let ratio = 1;
  if ((a - 1) ** 2 + (b - 1) ** 2 > 2e-12) cosine *= (ratio = Math.sqrt(a / b)) / a;
  const bulge = t - t * t;
  // This finds the ends, extrapolation, half turns, NaN and inputs that are too short.
  if (cosine * cosine * bulge > 1e-12) {
    // A division, because a branch on the sign would mispredict.
    const size = Math.abs(cosine), sign = cosine / size, gap = 1 - size;
    const lerp = lerpTerm(gap, bulge), pull = pullTerm(gap, bulge);
    b = t * lerp;
    a = lerp - b + pull;
    b = (b + pull) * ratio * sign;
    return writeUnit(out, outOffset, x * a + toX * b, y * a + toY * b, z * a + toZ * b, w * a + toW * b);
  }
};

/**
 * Turns along the short arc from the quaternion at `src0[offset0]` to the one at `src1[offset1]`,
 * and writes it at `dst[dstOffset]`: three.js's `Quaternion.slerpFlat`.
 *
 * The ends are exact, any length and any finite `t` work, and the error is at most
 * 3e-4° × max(1, |t|). `dst` may overlap the inputs. NaN or a zero quaternion gives NaN.
 *
 * @throws TypeError or RangeError that names the wrong argument, with `dst` untouched.
 */
export const slerpFlat = (dst: Output, dstOffset: number, src0: Numbers, offset0: number, src1: Numbers, offset1: number, t: number): void => {
  // A bad input offset reads `undefined`, unless it is a string.
  if (!(
    dst?.[dstOffset + 3] !== undefined && dstOffset >>> 0 === dstOffset && src0 && src1 && typeof (offset0 + offset1 + t) === "number"
    && quick(dst, dstOffset, src0, offset0, src1, offset1, t)
  )) carefulFlat(dst, dstOffset, src0, offset0, src1, offset1, t);
};

const carefulFlat: typeof slerpFlat = (dst, dstOffset, src0, offset0, src1, offset1, t) => {
  checkCount("dstOffset", dstOffset);
  checkCount("offset0", offset0);
  checkCount("offset1", offset1);
  checkOutput("dst", dst, dstOffset + 4);
  checkArray("src0", src0, offset0 + 4);
  checkArray("src1", src1, offset1 + 4);
  checkNumber("t", t);
  careful(dst, dstOffset, src0, offset0, src1, offset1, t);
};

/** {@link slerpFlat} with gl-matrix's signature, which returns `out`. */
export const slerp = <T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T => {
  if (!(out?.length > 3 && from && to && typeof t === "number" && quick(out, 0, from, 0, to, 0, t))) {
    checkPair(out, from, to, t);
    careful(out, 0, from, 0, to, 0, t);
  }
  return out;
};
