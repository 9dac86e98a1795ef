// Fair timing, for the demo's button and the benchmarks.

/** Each function's best nanoseconds for one of its `count` results, from running them by turns. */
export async function race(runs: (() => void)[], count: number, rounds: number, onProgress?: (share: number) => void): Promise<number[]> {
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
    onProgress?.((round + 1) / rounds);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return best;
}
