// Arcs of any length, as in the Rust crate: cut at the midpoint for the kernel where that works,
// and measured and turned otherwise.
import { weight } from "./kernel.js";

/** Four numbers. One type for all of them keeps these functions fast. */
export type Point = Float64Array;

export function dot(a: Point, b: Point): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

/** Sets `out` to `a·aWeight + b·bWeight`. */
export function mix(out: Point, a: Point, aWeight: number, b: Point, bWeight: number): void {
  out[0] = a[0] * aWeight + b[0] * bWeight;
  out[1] = a[1] * aWeight + b[1] * bWeight;
  out[2] = a[2] * aWeight + b[2] * bWeight;
  out[3] = a[3] * aWeight + b[3] * bWeight;
}

/** Scales `point` to unit length, and returns the length that it had. */
export function normalize(point: Point): number {
  const length = Math.sqrt(dot(point, point)), scale = 1 / length;
  point[0] *= scale;
  point[1] *= scale;
  point[2] *= scale;
  point[3] *= scale;
  return length;
}

/**
 * Moves unit `from` by `t` towards unit `to`, which is overwritten too. Neither is negated.
 * `perpendicular` sets its first argument to the direction that opposite points turn in.
 */
export function turn(from: Point, to: Point, t: number, perpendicular: (out: Point, from: Point) => void): void {
  const cosine = dot(from, to);
  if (t > 0 && t < 1 && cosine > -0.99) {
    const halfCosine = Math.sqrt(0.5 + 0.5 * cosine), offset = 2 * t - 1, share = Math.abs(offset);
    const gap = 1 - halfCosine, bulge = share * (1 - share);
    const middle = weight(1 - share, gap, bulge), end = weight(share, gap, bulge) * 2 * halfCosine, later = +(offset > 0);
    mix(from, from, middle + end * (1 - later), to, middle + end * later);
  } else {
    turnAnyWay(from, to, t, perpendicular);
  }
  normalize(from);
}

function turnAnyWay(from: Point, to: Point, t: number, perpendicular: (out: Point, from: Point) => void): void {
  const cosine = dot(from, to);
  // The shorter chord is nearly exact where the dot says least.
  mix(to, to, 1, from, cosine < 0 ? 1 : -1);
  mix(to, to, 1, from, -dot(to, from));
  let sine = normalize(to);
  // Any less is what normalising two exactly parallel inputs can leave.
  if (sine < 1e-15) {
    sine = 0;
    perpendicular(to, from);
    normalize(to);
  }
  const angle = t * Math.atan2(sine, cosine);
  mix(from, from, Math.cos(angle), to, Math.sin(angle));
}
