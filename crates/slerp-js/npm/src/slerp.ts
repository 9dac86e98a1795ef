// Importing `slerp` must cost at most 600 bytes, so this file is sparing even with words.
import { weight } from "./kernel.js";
import type { Numbers, Output } from "./types.js";

/**
 * Turns along the short arc from the quaternion at `src0[offset0]` to the one at `src1[offset1]`,
 * and writes it at `dst[dstOffset]`: three.js's `Quaternion.slerpFlat`.
 *
 * The ends are exact, any finite `t` works, and the error is at most 3e-4° × max(1, |t|). `dst` may
 * be an input. NaN in gives NaN out.
 *
 * @throws RangeError if an array is too short, and TypeError if `t` is not a number.
 */
export const slerpFlat = (dst: Output, dstOffset: number, src0: Numbers, offset0: number, src1: Numbers, offset1: number, t: number): void => {
  const short = dst.length > dstOffset + 3 || (dst as number[]).push ? (src0.length > offset0 + 3 ? (src1.length > offset1 + 3 ? "" : "to") : "from") : "out";
  if (short) throw RangeError(short + " is too short");
  if (typeof t !== "number") throw TypeError("t is not a number");

  const ax = src0[offset0], ay = src0[offset0 + 1], az = src0[offset0 + 2], aw = src0[offset0 + 3];
  const bx = src1[offset1], by = src1[offset1 + 1], bz = src1[offset1 + 2], bw = src1[offset1 + 3];
  // Near half a turn the dot is rounded as WebAssembly rounds it, so both turn the same way.
  let dot = ax * bx + ay * by + az * bz + aw * bw;
  if (dot * dot < 1e-12) {
    dot = Math.fround(Math.fround(ax * bx) + Math.fround(ay * by)) + Math.fround(Math.fround(az * bz) + Math.fround(aw * bw));
  }
  // Arithmetic, because a branch on the sign would mispredict.
  const sign = 1 - 2 * +(dot < 0), gap = 1 - dot * sign, bulge = t * (1 - t);
  let a = weight(1 - t, gap, gap * bulge), b = weight(t, gap, gap * bulge);
  if (bulge <= 0) {
    // An end is copied, unless the dot is NaN.
    if (bulge === dot - dot) {
      for (let index = 0; index < 4; index++) dst[dstOffset + index] = t ? src1[offset1 + index] * sign : src0[offset0 + index];
      return;
    }
    // A cosine that rounds above 1 is no angle at all.
    const angle = Math.acos((dot * sign) / Math.sqrt((ax * ax + ay * ay + az * az + aw * aw) * (bx * bx + by * by + bz * bz + bw * bw))) || 0;
    a = angle ? Math.sin((1 - t) * angle) : 1;
    b = Math.sin(t * angle);
  }
  b *= sign;
  const x = a * ax + b * bx, y = a * ay + b * by, z = a * az + b * bz, w = a * aw + b * bw;
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  dst[dstOffset] = x * scale;
  dst[dstOffset + 1] = y * scale;
  dst[dstOffset + 2] = z * scale;
  dst[dstOffset + 3] = w * scale;
};

/**
 * {@link slerpFlat} with gl-matrix's signature, which returns `out`.
 */
export const slerp = <T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T => {
  slerpFlat(out, 0, from, 0, to, 0, t);
  return out;
};
