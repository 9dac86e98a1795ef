// Seeded inputs, exact answers and fair timing, for the demo's button and the benchmarks.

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

export function unit(values: ArrayLike<number>): number[] {
  const length = Math.hypot(...Array.from(values));
  return Array.from(values, (value) => value / length);
}

export function randomPairs(count: number): Pairs {
  const random = seeded(12345);
  const normal = (): number => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const quats = (): Float32Array => new Float32Array(Array.from({ length: count }, () => unit([0, 0, 0, 0].map(normal))).flat());
  return { count, from: quats(), to: quats(), t: Float32Array.from({ length: count }, random) };
}

/** The angle between two directions in radians, accurate even when it is tiny. */
export function angle(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const [p, q] = [unit(a), unit(b)];
  const chord = (sign: number): number => Math.hypot(...p.map((value, index) => value + sign * q[index]));
  return 2 * Math.atan2(chord(-1), chord(1));
}

/** The rotation between two quaternions in degrees. */
export function degrees(a: ArrayLike<number>, b: ArrayLike<number>): number {
  return (Math.min(angle(a, b), Math.PI - angle(a, b)) * 360) / Math.PI;
}

/** The textbook slerp in doubles. With `short`, it takes the short arc. */
export function exactSlerp(from: ArrayLike<number>, to: ArrayLike<number>, t: number, short = true): number[] {
  const sign = short && angle(from, to) > Math.PI / 2 ? -1 : 1;
  const [a, b] = [unit(from), unit(to).map((value) => sign * value)], arc = angle(a, b);
  return arc === 0 ? a : unit(a.map((value, index) => value * Math.sin((1 - t) * arc) + b[index] * Math.sin(t * arc)));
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

/** Each function's best nanoseconds for one of its `count` results, from running them by turns. */
export async function race(runs: (() => void)[], count: number, rounds: number): Promise<number[]> {
  const best = runs.map(() => Infinity), repeats = runs.map(() => 1);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of runs.entries()) {
      for (;;) {
        const started = performance.now();
        for (let repeat = 0; repeat < repeats[index]; repeat++) run();
        const elapsed = performance.now() - started;
        // Browsers blur their clocks by up to a millisecond.
        if (elapsed >= 10) {
          best[index] = Math.min(best[index], (elapsed * 1e6) / (repeats[index] * count));
          break;
        }
        repeats[index] *= 2;
      }
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  return best;
}
