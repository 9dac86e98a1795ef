import { giveBack, take } from "./arena.js";
import { checkCount } from "./errors.js";
import { heap } from "./memory.js";

/** Numbers in WebAssembly memory, which `slerpBatch` and clips read and write without a copy. */
export class WasmBuffer {
  /** How many numbers it holds, four for each quaternion. */
  readonly length: number;
  #address: number;
  #view: Float32Array | undefined;

  /** A buffer of `length` zeros. It lives until {@link free} is called. */
  constructor(length: number) {
    checkCount("length", length);
    this.length = length;
    this.#address = take(4 * length);
    this.array.fill(0);
  }

  /**
   * The numbers. Making another buffer or a clip can grow the memory, which keeps them but
   * detaches this view, so read the property again afterwards.
   */
  get array(): Float32Array {
    if (!this.#address) throw new TypeError("This WasmBuffer has been freed.");
    if (!this.#view?.length) this.#view = new Float32Array(heap().buffer, this.#address, this.length);
    return this.#view;
  }

  /** Gives the memory back to other buffers, which are all that an old view can reach. A second call does nothing. */
  free(): void {
    if (this.#address) giveBack(this.#address, 4 * this.length);
    this.#address = 0;
  }
}
