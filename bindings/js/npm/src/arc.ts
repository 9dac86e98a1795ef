// Arcs of any length, as in the Rust crate: cut at the midpoint for the kernel where that works,
// and measured and turned otherwise.
import { lerpTerm, pullTerm, turned } from "./kernel.js";
import { type Point, dot, mix, normalize } from "./point.js";

/**
 * Moves unit `from` by `t` towards unit `to`, which is overwritten too. Neither is negated,
 * and the result is not normalised.
 * `perpendicular` sets its first argument to the direction that opposite points turn in.
 */
export function turnDirect(from: Point, to: Point, t: number, perpendicular: (out: Point, from: Point) => void): void {
  const cosine = dot(from, to);
  if (t > 0 && t < 1 && cosine > -0.99) {
    const halfCosine = Math.sqrt(0.5 + 0.5 * cosine), offset = 2 * t - 1, share = Math.abs(offset);
    const gap = 1 - halfCosine, bulge = share * (1 - share);
    const lerp = lerpTerm(gap, bulge), pull = pullTerm(gap, bulge);
    const middle = (1 - share) * lerp + pull, end = (share * lerp + pull) * 2 * halfCosine, later = +(offset > 0);
    mix(from, middle + end * (1 - later), to, middle + end * later);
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
