import { Factor } from "./generated/coefficients.js";
import type { Output } from "./types.js";

// The Rust kernel's two terms: an end's weight is its share times `lerpTerm`, plus `pullTerm`. `y` is
// 1 − cos Ω and `u` is t(1 − t).
export const lerpTerm = (y: number, u: number): number => ((u * Factor.YU0 + Factor.Y0) * y + Factor.Base0) * ((u * Factor.YU1 + Factor.Y1) * y + Factor.Base1);
export const pullTerm = (y: number, u: number): number => ((u * Factor.YU3 + Factor.Y3) * y + Factor.Base3) * y * u;

/**
 * `t` times an arc's angle, or zero if its sine is rounding noise. All extrapolation turns by this from
 * the start, towards the part of the end that is at right angles to it.
 */
export const turned = (sine: number, cosine: number, t: number): number =>
  // The remainder keeps the product finite, and only changes a `t` that is too large to have an answer.
  (sine < 1e-15 ? 0 : Math.atan2(sine, cosine)) * (t % 1e300);

/** Writes the quaternion at unit length. Returns 1, for a quick path to say that it is done. */
export const writeUnit = (out: Output, offset: number, x: number, y: number, z: number, w: number): number => {
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[offset] = x * scale;
  out[offset + 1] = y * scale;
  out[offset + 2] = z * scale;
  out[offset + 3] = w * scale;
  return 1;
};
