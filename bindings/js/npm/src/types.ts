/** An array or typed array to read from. */
export type Numbers = ArrayLike<number>;

/** An array or typed array of floats to write to. A plain array grows if it has to. */
export interface Output {
  [index: number]: number;
  readonly length: number;
  /** Keeps out arrays of integers, which would truncate a unit result to zero. */
  readonly [Symbol.toStringTag]?: `Float${number}Array`;
}
