// The larger WebAssembly module, which holds the allocator and clips.
import { CLIPS_RELAXED, CLIPS_SIMD128 } from "./generated/modules.js";
import { instantiate } from "./memory.js";

interface Exports {
  allocate(bytes: number): number;
  release(address: number, bytes: number): void;
  builder_new(): number;
  builder_add(builder: number, times: number, values: number, count: number, interpolation: number): number;
  builder_finish(builder: number): number;
  clip_free(clip: number): void;
  clip_start(clip: number): number;
  clip_end(clip: number): number;
  clip_looped(clip: number, time: number): number;
  clip_sample(clip: number, time: number, pose: number): void;
  clip_sample_many(clip: number, times: number, count: number, poses: number): void;
}

let exports: Exports | undefined;

export function runtime(): Exports {
  return (exports ??= instantiate<Exports>(CLIPS_RELAXED, CLIPS_SIMD128));
}

/** The address of `bytes` zeroed bytes. This can grow the memory. */
export function allocate(bytes: number): number {
  const address = bytes < 2 ** 31 ? runtime().allocate(bytes) >>> 0 : 0;
  if (!address) throw new RangeError(`${bytes} bytes do not fit in WebAssembly memory.`);
  return address;
}
