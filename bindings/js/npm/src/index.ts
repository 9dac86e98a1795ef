export { slerpBatch } from "./batch.js";
export { WasmBuffer } from "./buffer.js";
export { Clip, type TrackData } from "./clip.js";
export { squad, vectorSlerp } from "./curves.js";
export { backend } from "./memory.js";
export { nlerp } from "./nlerp.js";
export { slerp, slerpFlat } from "./slerp.js";
export type { Numbers, Output } from "./types.js";
