// Checks on the typed arrays of batches and clips.
import { refuse } from "./errors.js";

export type Floats = Float32Array | Float64Array;
type Kind = Float32ArrayConstructor | Float64ArrayConstructor;

/** Throws unless the argument called `name` is that `kind` of array, of `length` numbers. */
export function checkFloats(name: string, array: Floats, length: number, kind: Kind = Float32Array): void {
  if (!(array instanceof kind && array.length === length && length > 0)) examine(name, array, length, kind.name);
}

function examine(name: string, array: Floats, length: number, kind: string): void {
  // Unlike `instanceof`, this also accepts an array from another frame.
  if (array?.[Symbol.toStringTag] !== kind) refuse(TypeError, name, `a ${kind}`, array);
  try {
    array.fill(0, 0, 0);
  } catch {
    throw TypeError(`${name} is detached; if it came from a WasmBuffer, read .array again.`);
  }
  if (array.length !== length) refuse(RangeError, `${name}.length`, `${length}`, array.length);
}

/** Whether two arrays may share memory. One shared memory can be behind several buffer objects. */
export function overlap(a: Floats, b: Floats): boolean {
  return a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength && (a.buffer === b.buffer || (isShared(a) && isShared(b)));
}

function isShared(array: Floats): boolean {
  return array.buffer[Symbol.toStringTag] !== "ArrayBuffer";
}
