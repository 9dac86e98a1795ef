// Slerps of the same pairs by each library. Each has its own loop, so each is inlined alike.
import { quat } from "gl-matrix";
import { WasmBuffer, nlerp, slerp, slerpBatch, slerpFlat } from "slerp";
import { Quaternion } from "three";
import { type Pairs, worstError } from "./pairs.js";
import { race } from "./timing.js";

export interface Result {
  name: string;
  kind: "peer" | "ours" | "nlerp";
  nanoseconds: number;
  /** The worst error in degrees. */
  error: number;
}

export async function compareSlerps(pairs: Pairs, rounds: number, onProgress?: (share: number) => void): Promise<Result[]> {
  const { count, from, to, t } = pairs;
  const buffers = [from, from, to, t].map((array) => new WasmBuffer(array.length));
  const [out, residentFrom, residentTo, residentT] = buffers;
  residentFrom.array.set(from);
  residentTo.array.set(to);
  residentT.array.set(t);
  const plain = new Float32Array(4 * count);
  const views = (array: Float32Array): Float32Array[] => Array.from({ length: count }, (_, index) => array.subarray(4 * index, 4 * index + 4));
  const [outs, froms, tos] = [plain, from, to].map(views);
  const [threeOut, threeFrom, threeTo] = [plain, from, to] as unknown as number[][];

  const contenders: [string, () => void][] = [
    ["three.js slerpFlat", () => {
      for (let index = 0; index < count; index++) Quaternion.slerpFlat(threeOut, 4 * index, threeFrom, 4 * index, threeTo, 4 * index, t[index]);
    }],
    ["gl-matrix slerp", () => {
      for (let index = 0; index < count; index++) quat.slerp(outs[index], froms[index], tos[index], t[index]);
    }],
    ["slerp", () => {
      for (let index = 0; index < count; index++) slerp(outs[index], froms[index], tos[index], t[index]);
    }],
    ["slerpFlat", () => {
      for (let index = 0; index < count; index++) slerpFlat(plain, 4 * index, from, 4 * index, to, 4 * index, t[index]);
    }],
    ["slerpBatch", () => slerpBatch(plain, from, to, t)],
    ["slerpBatch, no copies", () => slerpBatch(out.array, residentFrom.array, residentTo.array, residentT.array)],
    ["nlerp", () => {
      for (let index = 0; index < count; index++) nlerp(outs[index], froms[index], tos[index], t[index]);
    }],
  ];
  const times = await race(contenders.map(([, run]) => run), count, rounds, onProgress);
  const results = contenders.map(([name, run], index): Result => {
    const written = (name.endsWith("no copies") ? out.array : plain).fill(0);
    run();
    const kind = name === "nlerp" ? name : name.startsWith("slerp") ? "ours" : "peer";
    return { name, kind, nanoseconds: times[index], error: worstError(pairs, written) };
  });
  for (const buffer of buffers) buffer.free();
  return results;
}
