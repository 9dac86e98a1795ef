// Arithmetic on scratch points, for the calls whose speed matters less than their clarity.

/** Four numbers. One type for all of them keeps these functions fast. */
export type Point = Float64Array;

export const first = /* @__PURE__ */ new Float64Array(4), second = /* @__PURE__ */ new Float64Array(4);

export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];

/** Sets `a` to `a·aWeight + b·bWeight`. */
export const mix = (a: Point, aWeight: number, b: Point, bWeight: number): void => {
  a[0] = a[0] * aWeight + b[0] * bWeight;
  a[1] = a[1] * aWeight + b[1] * bWeight;
  a[2] = a[2] * aWeight + b[2] * bWeight;
  a[3] = a[3] * aWeight + b[3] * bWeight;
};

/** Scales `point` to unit length, and returns the length that it had. Zero gives NaN. */
export const normalize = (point: Point): number => {
  const squared = dot(point, point), length = Math.sqrt(squared);
  // Unlike `1 / length`, this is NaN if the square overflowed or lost its digits.
  const scale = length * (1 / squared);
  point[0] *= scale;
  point[1] *= scale;
  point[2] *= scale;
  point[3] *= scale;
  return length;
};
