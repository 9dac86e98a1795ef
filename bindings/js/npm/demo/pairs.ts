// Seeded pairs to slerp, and how far a result is from their exact slerps.
import { degrees, exactSlerp, unit } from "./exact.js";

export interface Pairs {
  count: number;
  from: Float32Array;
  to: Float32Array;
  t: Float32Array;
}

/** Uniform numbers in (0, 1). */
export function seeded(seed: number): () => number {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

export function randomPairs(count: number): Pairs {
  const random = seeded(12345);
  const normal = (): number => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const quats = (): Float32Array => new Float32Array(Array.from({ length: count }, () => unit([0, 0, 0, 0].map(normal))).flat());
  return { count, from: quats(), to: quats(), t: Float32Array.from({ length: count }, random) };
}

/** The worst error in degrees of `out` as the slerps of `pairs`. */
export function worstError({ count, from, to, t }: Pairs, out: Float32Array): number {
  let worst = 0;
  for (let index = 0; index < count; index++) {
    const at = (array: Float32Array): Float32Array => array.subarray(4 * index, 4 * index + 4);
    worst = Math.max(worst, degrees(at(out), exactSlerp(at(from), at(to), t[index])));
  }
  return worst;
}
