// Slerps of the same pairs by each library. Each has its own loop, so each is inlined alike.
import { quat } from "gl-matrix";
import { WasmBuffer, slerp, slerpBatch, slerpFlat } from "slerp";
import { Quaternion } from "three";
import { type Pairs, worstError } from "./pairs.js";
import { race } from "./timing.js";

export interface Result {
  name: string;
  ours: boolean;
  nanoseconds: number;
  /** The worst error in degrees. */
  error: number;
}

export async function compareSlerps(pairs: Pairs, rounds: number): Promise<Result[]> {
  const { count, from, to, t } = pairs;
  const buffers = [from, from, to, t].map((array) => new WasmBuffer(array.length));
  const [out, residentFrom, residentTo, residentT] = buffers.map((buffer) => buffer.array);
  residentFrom.set(from);
  residentTo.set(to);
  residentT.set(t);
  const plain = new Float32Array(4 * count);
  const views = (array: Float32Array): Float32Array[] => Array.from({ length: count }, (_, index) => array.subarray(4 * index, 4 * index + 4));
  const [outs, froms, tos] = [plain, from, to].map(views);
  const [threeOut, threeFrom, threeTo] = [plain, from, to] as unknown as number[][];

  const contenders: [string, Float32Array, () => void][] = [
    ["three.js slerpFlat", plain, () => {
      for (let index = 0; index < count; index++) Quaternion.slerpFlat(threeOut, 4 * index, threeFrom, 4 * index, threeTo, 4 * index, t[index]);
    }],
    ["gl-matrix slerp", plain, () => {
      for (let index = 0; index < count; index++) quat.slerp(outs[index], froms[index], tos[index], t[index]);
    }],
    ["slerp", plain, () => {
      for (let index = 0; index < count; index++) slerp(outs[index], froms[index], tos[index], t[index]);
    }],
    ["slerpFlat", plain, () => {
      for (let index = 0; index < count; index++) slerpFlat(plain, 4 * index, from, 4 * index, to, 4 * index, t[index]);
    }],
    ["slerpBatch", plain, () => slerpBatch(plain, from, to, t)],
    ["slerpBatch, no copies", out, () => slerpBatch(out, residentFrom, residentTo, residentT)],
  ];
  const times = await race(contenders.map(([, , run]) => run), count, rounds);
  const results = contenders.map(([name, written, run], index) => {
    written.fill(0);
    run();
    return { name, ours: name.startsWith("slerp"), nanoseconds: times[index], error: worstError(pairs, written) };
  });
  for (const buffer of buffers) buffer.free();
  return results;
}
