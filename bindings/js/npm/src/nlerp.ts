import { slerp } from "./slerp.js";
import type { Numbers, Output } from "./types.js";

const signedTo = /* @__PURE__ */ new Float64Array(4);

/**
 * Normalised lerp along the short arc: `slerp`'s path and exact ends, straying from it by up to 8.15°.
 *
 * @throws RangeError if an array is too short, and TypeError if `t` is not a number.
 */
export function nlerp<T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T {
  const x = from[0], y = from[1], z = from[2], w = from[3], toX = to[0], toY = to[1], toZ = to[2], toW = to[3];
  const dot = x * toX + y * toY + z * toZ + w * toW, rest = 1 - t;
  if (!(dot * dot * rest * t > 1e-12 && out.length > 3 && typeof t === "number")) return careful(out, from, to, t);
  const share = t * (1 - 2 * +(dot < 0));
  return normalized(out, x * rest + toX * share, y * rest + toY * share, z * rest + toZ * share, w * rest + toW * share);
}

function normalized<T extends Output>(out: T, x: number, y: number, z: number, w: number): T {
  const scale = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[0] = x * scale;
  out[1] = y * scale;
  out[2] = z * scale;
  out[3] = w * scale;
  return out;
}

/** Leaves the ends, the errors and the sign at half a turn to `slerp`. */
function careful<T extends Output>(out: T, from: Numbers, to: Numbers, t: number): T {
  const valid = typeof t === "number" && (out.length > 3 || Array.isArray(out));
  if (!valid || t === 0 || t === 1) return slerp(out, from, to, t);
  const end = slerp(signedTo, from, to, 1), x = from[0], y = from[1], z = from[2], w = from[3];
  return normalized(out, x + (end[0] - x) * t, y + (end[1] - y) * t, z + (end[2] - z) * t, w + (end[3] - w) * t);
}
