// The WebAssembly that plays crowds, in a memory of its own.
import { CROWD } from "../generated/modules.js";
import { type Allocator, Heap } from "../heap.js";
import { instantiate } from "../memory.js";

export interface Exports extends Allocator {
  rig_new(joints: number, numbers: number, count: number): number;
  rig_free(rig: number): void;
  rig_add_clip(rig: number, duration: number, holdsDifferences: boolean, numbers: number, count: number): number;
  rig_reserve(rig: number, capacity: number): void;
  rig_add(rig: number): void;
  rig_remove(rig: number, player: number): void;
  rig_update(rig: number, first: number, dt: number, models: number, palettes: number, weights: number, weightCount: number): void;
  layer_play(rig: number, player: number, clip: number, blend: number, mask: number, count: number): number;
  layer_fade(rig: number, player: number, id: number, weight: number, duration: number): void;
  layer_get(rig: number, player: number, id: number, field: number): number;
  layer_set(rig: number, player: number, id: number, field: number, value: number): void;
}

let heap: Heap<Exports> | undefined;
let view: Float32Array | undefined;

export function crowdHeap(): Heap<Exports> {
  if (heap) return heap;
  const memory = new WebAssembly.Memory({ initial: 2 });
  return (heap = new Heap(instantiate<Exports>(CROWD, memory), memory));
}

/** All of the memory. Growing it empties older views, so do not keep this one. */
export function floats(): Float32Array {
  return view?.length ? view : (view = new Float32Array(crowdHeap().memory.buffer));
}

/** What Rust reads in order: each number as a whole one, and each array as its floats. */
export type Description = (number | ArrayLike<number>)[];

/** Calls `use` with `description` in memory, once Rust is sure to get `room` bytes and `each` more for each of its numbers. */
export function describe<T>(description: Description, room: number, each: number, use: (address: number, count: number) => T): T {
  const count = description.reduce<number>((sum, item) => sum + (typeof item === "number" ? 1 : item.length), 0);
  return crowdHeap().borrow(4 * count, (address) => {
    crowdHeap().reserve(room + each * count);
    const numbers = floats(), wholes = new Uint32Array(numbers.buffer);
    let place = address / 4;
    for (const item of description) {
      if (typeof item === "number") {
        wholes[place++] = item;
      } else {
        numbers.set(item, place);
        place += item.length;
      }
    }
    return use(address, count);
  });
}
