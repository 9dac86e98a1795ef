// The WebAssembly memory that batches, clips and buffers share, and the choice between their variants.
//
// Its first page is the modules' stack. Neither goes near the lower half, so batches stage their
// copies there and never have to allocate.

let memory: WebAssembly.Memory | undefined;
let view: Float32Array<ArrayBuffer> | undefined;
let relaxed: boolean | undefined;

/** A function that takes three vectors and returns their `f32x4.relaxed_madd`. */
const RELAXED_PROBE = "0061736d0100000001080160037b7b7b017b030201000a0d010b00200020012002fd85020b";

/** The WebAssembly that batches and clips run in this engine. */
export function backend(): "relaxed-simd" | "simd128" {
  relaxed ??= WebAssembly.validate(Uint8Array.fromHex(RELAXED_PROBE));
  return relaxed ? "relaxed-simd" : "simd128";
}

export function shared(): WebAssembly.Memory {
  return (memory ??= new WebAssembly.Memory({ initial: 2 }));
}

/** The exports of the module in `hex`, on `imported`. */
export function instantiate<Exports>(hex: string, imported: WebAssembly.Memory): Exports {
  return new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.fromHex(hex)), { env: { memory: imported } }).exports as Exports;
}

/** All of the memory. Growing it empties older views, so do not keep this one. */
export function heap(): Float32Array<ArrayBuffer> {
  return view?.length ? view : (view = new Float32Array(shared().buffer));
}
