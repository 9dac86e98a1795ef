// Rust's heap, seen from JavaScript.
//
// An allocation that fails inside Rust traps, and would leak all that the call held. So each call that
// allocates is preceded by `reserve`, which fails cleanly instead.

export interface Allocator {
  allocate(bytes: number): number;
  release(address: number, bytes: number): void;
}

/** Covers the allocator's own overhead, and any call's small allocations. */
const SLACK = 1 << 16;
const MOST_SPARE = 1 << 28;

export function outOfMemory(bytes: number): RangeError {
  return new RangeError(`${bytes} bytes do not fit in WebAssembly memory.`);
}

/** How much to grow a memory by, beyond need. Growing is slow, so it should be rare. */
export function spareFor(memory: WebAssembly.Memory): number {
  return Math.min(memory.buffer.byteLength / 2, MOST_SPARE);
}

export class Heap<Exports extends Allocator> {
  constructor(readonly wasm: Exports, readonly memory: WebAssembly.Memory) {}

  /** The address of `bytes` bytes, with any contents. This can grow the memory, which detaches its views. */
  allocate(bytes: number): number {
    const before = this.memory.buffer;
    let spare = spareFor(this.memory);
    const address = bytes < 2 ** 31 ? this.wasm.allocate(bytes) >>> 0 : 0;
    if (!address) throw outOfMemory(bytes);
    for (; this.memory.buffer !== before && spare > SLACK; spare /= 4) {
      const extra = this.wasm.allocate(spare);
      if (!extra) continue;
      this.wasm.release(extra, spare);
      break;
    }
    return address;
  }

  /** Throws unless Rust can now allocate `bytes` in all. */
  reserve(bytes: number): void {
    this.wasm.release(this.allocate(bytes + SLACK), bytes + SLACK);
  }

  /** Calls `use` with the address of `bytes` bytes, which are then released. */
  borrow<T>(bytes: number, use: (address: number) => T): T {
    const address = this.allocate(bytes);
    try {
      return use(address);
    } finally {
      this.wasm.release(address, bytes);
    }
  }

  /** The ASCII text at `address`, which ends with a zero. */
  text(address: number): string {
    const bytes = new Uint8Array(this.memory.buffer, address >>> 0, Math.min(256, this.memory.buffer.byteLength - (address >>> 0)));
    return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
  }
}
