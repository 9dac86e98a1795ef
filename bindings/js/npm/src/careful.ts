// Slerp for the arguments that the quick path leaves: ends, extrapolation, half turns, NaN and errors.
// It repeats that path's first lines, which gzip makes cheaper than a helper.
import { checkArray, checkNumber, checkOutput } from "./errors.js";
import { turned, writeUnit } from "./kernel.js";
import type { Numbers, Output } from "./types.js";

/** Throws unless these suit gl-matrix's signature. */
export const checkPair = (out: Output, from: Numbers, to: Numbers, t: number): void => {
  checkOutput("out", out, 4);
  checkArray("from", from, 4);
  checkArray("to", to, 4);
  checkNumber("t", t);
};

/** Slerps any arguments that have passed their checks. */
export const careful = (out: Output, outOffset: number, from: Numbers, fromOffset: number, to: Numbers, toOffset: number, t: number): void => {
  const x = from[fromOffset], y = from[fromOffset + 1], z = from[fromOffset + 2], w = from[fromOffset + 3];
  const toX = to[toOffset], toY = to[toOffset + 1], toZ = to[toOffset + 2], toW = to[toOffset + 3];
  let cosine = x * toX + y * toY + z * toZ + w * toW, a = x * x + y * y + z * z + w * w, b = toX * toX + toY * toY + toZ * toZ + toW * toW;
  let ratio = 1;
  cosine *= (ratio = Math.sqrt(a / b)) / a;
  // Near half a turn this rounds as WebAssembly does, so that both turn the same way.
  const side = cosine * cosine > 1e-12 ? cosine : Math.fround(Math.fround(x * toX) + Math.fround(y * toY)) + Math.fround(Math.fround(z * toZ) + Math.fround(w * toW));
  const sign = 1 - 2 * +(side < 0);
  // An end is copied as it came, unless the cosine is NaN.
  if (t - t * t === cosine - cosine) {
    out[outOffset] = t ? toX * sign : x;
    out[outOffset + 1] = t ? toY * sign : y;
    out[outOffset + 2] = t ? toZ * sign : z;
    out[outOffset + 3] = t ? toW * sign : w;
  } else {
    b = cosine / ratio;
    const sine = Math.sqrt(((x * b - toX) ** 2 + (y * b - toY) ** 2 + (z * b - toZ) ** 2 + (w * b - toW) ** 2) / a) * ratio;
    const angle = turned(sine, cosine * sign, t);
    b = angle && (Math.sin(angle) / sine) * sign;
    a = Math.cos(angle) - cosine * b;
    b *= ratio;
    writeUnit(out, outOffset, x * a + toX * b, y * a + toY * b, z * a + toZ * b, w * a + toW * b);
  }
};
