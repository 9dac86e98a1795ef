// Arcs of any length, as in the Rust crate: cut at the midpoint for the kernel where that works,
// and measured and turned otherwise.
import { lerpTerm, pullTerm, turned } from "./kernel.js";
import { type Point, dot, mix, normalize } from "./point.js";

/** Below this cosine, two points' sum has lost too many digits to aim with. */
export const LEAST_COSINE = -0.99;

/** An end's weight, up to a shared factor, at `offset` towards it from the middle, from -1 to 1. */
export function halvedWeight(cosine: number, offset: number): number {
  const halfCosine = Math.sqrt(0.5 + 0.5 * cosine), share = Math.abs(offset);
  const gap = 1 - halfCosine, bulge = share * (1 - share), lerp = lerpTerm(gap, bulge), pull = pullTerm(gap, bulge);
  return (1 - share) * lerp + pull + (share * lerp + pull) * 2 * halfCosine * +(offset > 0);
}

/**
 * Moves unit `from` by `t` towards unit `to`, which is overwritten too. Neither is negated,
 * and the result is not normalised.
 * `perpendicular` sets its first argument to the direction that opposite points turn in.
 */
export function turnDirect(from: Point, to: Point, t: number, perpendicular: (out: Point, from: Point) => void): void {
  const cosine = dot(from, to);
  if (t > 0 && t < 1 && cosine > LEAST_COSINE) {
    mix(from, halvedWeight(cosine, 1 - 2 * t), to, halvedWeight(cosine, 2 * t - 1));
  } else {
    mix(to, 1, from, -cosine);
    let sine = normalize(to);
    if (sine < 1e-15 && cosine < 0) {
      perpendicular(to, from);
      normalize(to);
      sine = 1e-15;
    }
    const angle = turned(sine, cosine, t);
    if (angle !== 0) mix(from, Math.cos(angle), to, Math.sin(angle));
  }
}
