// The pages that buffers live in.
//
// A view can outlive its buffer, so these pages are never lent to anything else, and their bookkeeping is
// kept out here, where no view can reach it.
import { outOfMemory, spareFor } from "./heap.js";
import { shared } from "./memory.js";

const PAGE = 1 << 16;

/** Free ranges, in order, of which no two touch. */
const free: { start: number; end: number }[] = [];

const rounded = (bytes: number): number => 16 * Math.ceil(Math.max(bytes, 1) / 16);

/** Adds pages for at least `bytes`, and says whether there was room. */
function grow(bytes: number): boolean {
  const pages = Math.ceil(bytes / PAGE);
  try {
    giveBack(shared().grow(pages) * PAGE, pages * PAGE);
    return true;
  } catch {
    return false;
  }
}

/** The address of `wanted` bytes, with any contents. This can grow the memory, which detaches its views. */
export function take(wanted: number): number {
  const bytes = rounded(wanted), find = (): number => free.findIndex(({ start, end }) => end - start >= bytes);
  if (find() < 0 && !(wanted < 2 ** 31 && (grow(Math.max(bytes, spareFor(shared()))) || grow(bytes)))) throw outOfMemory(wanted);
  const index = find(), address = free[index].start;
  free[index].start += bytes;
  if (free[index].start === free[index].end) free.splice(index, 1);
  return address;
}

export function giveBack(address: number, bytes: number): void {
  const range = { start: address, end: address + rounded(bytes) };
  let index = free.findIndex(({ end }) => end >= address), touching = 0;
  if (index < 0) index = free.length;
  for (; free[index + touching]?.start <= range.end; touching++) {
    range.start = Math.min(range.start, free[index + touching].start);
    range.end = Math.max(range.end, free[index + touching].end);
  }
  free.splice(index, touching, range);
}
