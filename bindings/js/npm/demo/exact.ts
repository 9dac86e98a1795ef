// Textbook answers in doubles, for the demo, the tests and the benchmarks.

export function unit(values: ArrayLike<number>): number[] {
  const length = Math.hypot(...Array.from(values));
  return Array.from(values, (value) => value / length);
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
