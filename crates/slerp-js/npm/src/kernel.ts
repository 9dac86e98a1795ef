import { Factor } from "./generated/coefficients.js";

/**
 * The Rust kernel's weight, up to a shared factor, for the end whose share is `w`. `y` is 1 − cos Ω
 * and `z` is y·w(1 − w). The engine computes what both ends have in common only once.
 */
export const weight = (w: number, y: number, z: number): number =>
  (Factor.Y0 * y + Factor.YU0 * z + Factor.Base0) * (Factor.Y1 * y + Factor.YU1 * z + Factor.Base1) * w + (Factor.Y3 * y + Factor.YU3 * z + Factor.Base3) * z;
