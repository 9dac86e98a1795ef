// Checks on the `Float32Array`s that go to WebAssembly.
import { refuse } from "./errors.js";

/** Throws unless the argument called `name` is a `Float32Array` of `length` numbers. */
export function checkFloats(name: string, array: Float32Array, length: number): void {
  if (!(array instanceof Float32Array && array.length === length && length > 0)) examine(name, array, length);
}

function examine(name: string, array: Float32Array, length: number): void {
  // Unlike `instanceof`, this also accepts an array from another frame.
  if (array?.[Symbol.toStringTag] !== "Float32Array") refuse(TypeError, name, "a Float32Array", array);
  try {
    array.fill(0, 0, 0);
  } catch {
    throw TypeError(`${name} is detached; if it came from a WasmBuffer, read .array again.`);
  }
  if (array.length !== length) refuse(RangeError, `${name}.length`, `${length}`, array.length);
}

/** Whether two arrays may share memory. One shared memory can be behind several buffer objects. */
export function overlap(a: Float32Array, b: Float32Array): boolean {
  return a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength && (a.buffer === b.buffer || (isShared(a) && isShared(b)));
}

function isShared(array: Float32Array): boolean {
  return array.buffer[Symbol.toStringTag] !== "ArrayBuffer";
}
