/** Throws unless the argument called `name` is a `Float32Array` of `length` numbers. */
export function checkFloats(name: string, array: Float32Array, length: number): void {
  if (!(array instanceof Float32Array && array.length === length && length > 0)) examine(name, array, length);
}

function examine(name: string, array: Float32Array, length: number): void {
  // Unlike `instanceof`, this also accepts an array from another frame.
  if (array?.[Symbol.toStringTag] !== "Float32Array") throw new TypeError(`${name} must be a Float32Array`);
  try {
    array.fill(0, 0, 0);
  } catch {
    throw new TypeError(`${name} is detached; if it came from a WasmBuffer, read .array again`);
  }
  if (array.length !== length) throw new RangeError(`${name} has ${array.length} numbers but needs ${length}`);
}

/** Whether two arrays share any memory. */
export function overlap(a: Float32Array, b: Float32Array): boolean {
  return a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength && a.buffer === b.buffer;
}
