// Two limits shape this file. V8 only inlines `slerpFlat` while it is under 460 bytes of bytecode,
// which halves its time, so the rare cases are a function of their own. And importing `slerp` must
// cost at most 600 bytes, so that function repeats lines where gzip makes them cheaper than a helper.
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
  let x = src0[offset0], y = src0[offset0 + 1], z = src0[offset0 + 2], w = src0[offset0 + 3];
  const toX = src1[offset1], toY = src1[offset1 + 1], toZ = src1[offset1 + 2], toW = src1[offset1 + 3];
  const dot = x * toX + y * toY + z * toZ + w * toW, bulge = (1 - t) * t;
  // The first test finds the ends, extrapolation, half turns, NaN and inputs that are too short.
  if (dot * dot * bulge > 1e-12 && dst.length > dstOffset + 3 && typeof t === "number") {
    // Arithmetic, because a branch on the sign would mispredict.
    const sign = 1 - 2 * +(dot < 0), gap = 1 - dot * sign;
    const a = weight(1 - t, gap, bulge), b = weight(t, gap, bulge) * sign;
    x = x * a + toX * b;
    y = y * a + toY * b;
    z = z * a + toZ * b;
    w = w * a + toW * b;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    dst[dstOffset] = x * scale;
    dst[dstOffset + 1] = y * scale;
    dst[dstOffset + 2] = z * scale;
    dst[dstOffset + 3] = w * scale;
  } else {
    careful(dst, dstOffset, src0, offset0, src1, offset1, t);
  }
};

const careful = (dst: Output, dstOffset: number, src0: Numbers, offset0: number, src1: Numbers, offset1: number, t: number): void => {
  let x = src0[offset0], y = src0[offset0 + 1], z = src0[offset0 + 2], w = src0[offset0 + 3];
  const toX = src1[offset1], toY = src1[offset1 + 1], toZ = src1[offset1 + 2], toW = src1[offset1 + 3];
  // Rounded as WebAssembly rounds it, so that both turn the same way at half a turn.
  const dot = Math.fround(Math.fround(x * toX) + Math.fround(y * toY)) + Math.fround(Math.fround(z * toZ) + Math.fround(w * toW));
  const sign = 1 - 2 * +(dot < 0);
  const short = dst.length > dstOffset + 3 || (dst as number[]).push ? (src0.length > offset0 + 3 ? (src1.length > offset1 + 3 ? 0 : "to") : "from") : "out";
  if (short) throw RangeError(short + ".length");
  if (typeof t !== "number") throw TypeError("typeof t");
  // An end is copied, unless the dot is NaN.
  if ((1 - t) * t === dot - dot) {
    for (let index = 0; index < 4; index++) dst[dstOffset + index] = t ? src1[offset1 + index] * sign : src0[offset0 + index];
  } else {
    const angle = 2 * Math.asin(Math.hypot(x - toX * sign, y - toY * sign, z - toZ * sign, w - toW * sign) / 2);
    const a = angle ? Math.sin((1 - t) * angle) : 1, b = Math.sin(t * angle) * sign;
    x = x * a + toX * b;
    y = y * a + toY * b;
    z = z * a + toZ * b;
    w = w * a + toW * b;
    const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
    dst[dstOffset] = x * scale;
    dst[dstOffset + 1] = y * scale;
    dst[dstOffset + 2] = z * scale;
    dst[dstOffset + 3] = w * scale;
  }
};

/**
 * {@link slerpFlat} with gl-matrix's signature, which returns `out`.
 */
export const slerp = <T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T => {
  slerpFlat(out, 0, from, 0, to, 0, t);
  return out;
};
