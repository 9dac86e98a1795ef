import { Factor } from "./generated/coefficients.js";

/**
 * The Rust kernel's weight, up to a shared factor, for the end whose share is `w`. `y` is 1 − cos Ω
 * and `u` is w(1 − w). The engine computes what both ends have in common only once.
 */
export const weight = (w: number, y: number, u: number): number =>
  ((Factor.YU0 * u + Factor.Y0) * y + Factor.Base0) * ((Factor.YU1 * u + Factor.Y1) * y + Factor.Base1) * w + ((Factor.YU3 * u + Factor.Y3) * y + Factor.Base3) * y * u;
