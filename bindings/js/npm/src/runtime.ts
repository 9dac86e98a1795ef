// The larger WebAssembly module, which holds clips.
import { CLIPS_RELAXED, CLIPS_SIMD128 } from "./generated/modules.js";
import { type Allocator, Heap } from "./heap.js";
import { backend, instantiate, shared } from "./memory.js";

interface Exports extends Allocator {
  builder_new(tracks: number): number;
  builder_free(builder: number): void;
  builder_add(builder: number, times: number, values: number, count: number, interpolation: number): number;
  builder_finish(builder: number): number;
  clip_free(clip: number): void;
  clip_start(clip: number): number;
  clip_end(clip: number): number;
  clip_looped(clip: number, time: number): number;
  clip_sample(clip: number, time: number, pose: number): void;
  clip_sample_many(clip: number, times: number, count: number, poses: number): void;
}

let heap: Heap<Exports> | undefined;

export function clipHeap(): Heap<Exports> {
  return (heap ??= new Heap(instantiate<Exports>(backend() === "simd128" ? CLIPS_SIMD128 : CLIPS_RELAXED, shared()), shared()));
}

export function runtime(): Exports {
  return clipHeap().wasm;
}
