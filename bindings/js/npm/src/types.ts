/** An array or typed array to read from. */
export type Numbers = ArrayLike<number>;

/** An array or typed array to write to. A plain array grows if it has to. */
export interface Output {
  [index: number]: number;
  readonly length: number;
}
