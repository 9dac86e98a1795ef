// Errors as sentences. Everything here is in the smallest import, so it is spare with words.
import type { Numbers } from "./types.js";

/** What to tell the user that a value is. */
const describe = (value: unknown): unknown =>
  (value as { isQuaternion?: boolean })?.isQuaternion
    ? "a THREE.Quaternion; use its toArray() and fromArray()"
    : typeof value === "string" ? `the string "${value}"` : typeof (value ?? 0) === "number" ? value : `of type ${value?.constructor?.name}`;

/** Throws a `kind` of error that says what the argument called `name` must be, and what it is. */
export const refuse = (kind: ErrorConstructor, name: string, wanted: string, value: unknown): never => {
  throw kind(`${name} must be ${wanted}, but it is ${describe(value)}.`);
};

export const checkNumber = (name: string, value: number): void => {
  if (typeof value !== "number") refuse(TypeError, name, "a number", value);
};

/** Throws unless `value` is a whole number that is not negative. */
export const checkCount = (name: string, value: number): void => {
  checkNumber(name, value);
  if (!(value >= 0 && value % 1 === 0)) refuse(RangeError, name, "a whole number from 0", value);
};

/** Throws unless `array` is one, with at least `length` numbers. */
export const checkArray = (name: string, array: Numbers, length: number): void => {
  if (typeof array !== "object" || !(array?.length >= 0)) refuse(TypeError, name, "an array of numbers", array);
  if (array.length < length) refuse(RangeError, `${name}.length`, `at least ${length}`, array.length);
};

/** {@link checkArray} for one that is written to, so that a plain array may grow. */
export const checkOutput = (name: string, array: Numbers, length: number): void => {
  if (!Array.isArray(array)) checkArray(name, array, length);
};
