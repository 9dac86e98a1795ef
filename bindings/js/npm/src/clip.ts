import { checkFloats, overlap } from "./checks.js";
import { checkArray, checkNumber, refuse } from "./errors.js";
import { heap } from "./memory.js";
import { clipHeap, runtime } from "./runtime.js";
import type { Numbers } from "./types.js";

/** One joint's keys, laid out as in glTF. */
export interface TrackData {
  /** The keys' times, in order. */
  times: Numbers;
  /** `x, y, z, w` for each key; for `"cubicspline"`, its in-tangent, the key and its out-tangent. */
  values: Numbers;
  /** `"linear"` if left out. */
  interpolation?: "step" | "linear" | "squad" | "cubicspline";
}

const INTERPOLATIONS = ["step", "linear", "squad", "cubicspline"];
/** The most bytes that Rust keeps for a key of each, and that it needs beside those to build one. */
const KEY_BYTES = [28, 32, 64, 60], BUILDING_BYTES = [0, 0, 0, 48];
const TRACK_BYTES = 2048;
/** How many poses are staged at a time. */
const CHUNK = 64;

/** What a clip owns in WebAssembly memory. */
interface Owned {
  clip: number;
  /** Room for `CHUNK` times, then as many poses. */
  stage: number;
  stageBytes: number;
}

let collector: FinalizationRegistry<Owned> | undefined;

function dispose(owned: Owned): void {
  runtime().clip_free(owned.clip);
  runtime().release(owned.stage, owned.stageBytes);
}

/** Returns the most bytes that the track takes. */
function addTrack(builder: number, name: string, track: TrackData): number {
  checkArray(`${name}.times`, track?.times, 0);
  checkArray(`${name}.values`, track.values, 0);
  const { times, values, interpolation = "linear" } = track;
  if (!INTERPOLATIONS.includes(interpolation)) refuse(RangeError, `${name}.interpolation`, `one of ${INTERPOLATIONS.join(", ")}`, interpolation);
  const needed = times.length * (interpolation === "cubicspline" ? 12 : 4);
  if (values.length !== needed) refuse(RangeError, `${name}.values.length`, `${needed} for ${times.length} times`, values.length);

  const kind = INTERPOLATIONS.indexOf(interpolation), kept = times.length * KEY_BYTES[kind] + TRACK_BYTES;
  clipHeap().borrow(8 * times.length + 4 * needed, (address) => {
    clipHeap().reserve(kept + times.length * BUILDING_BYTES[kind]);
    new Float32Array(heap().buffer, address, needed).set(values);
    new Float64Array(heap().buffer, address + 4 * needed, times.length).set(times);
    const refusal = runtime().builder_add(builder, address + 4 * needed, address, times.length, kind);
    if (refusal) throw new RangeError(`${name}: ${clipHeap().text(refusal)}.`);
  });
  return kept;
}

/** `numbers`, or a copy if they are in the memory that building a clip may grow. */
function outside(numbers: Numbers): Numbers {
  return numbers instanceof Float32Array && numbers.buffer === heap().buffer ? numbers.slice() : numbers;
}

/**
 * A skeleton's rotation tracks in WebAssembly memory, sampled as a whole pose by glTF's rules and
 * within 3e-4° (1e-3° for SQUAD). Times outside the keys clamp, and NaN gives NaN.
 */
export class Clip {
  /** How many tracks there are. A pose has four numbers for each. */
  readonly length: number;
  /** The time of the earliest key. */
  readonly start: number;
  /** The time of the latest key. */
  readonly end: number;
  #owned: Owned | undefined;
  #stagedPose: Float32Array | undefined;

  /** @throws TypeError or RangeError that names the track, the key and the cause, or RangeError if memory runs out. */
  constructor(tracks: readonly TrackData[]) {
    if (!Array.isArray(tracks)) refuse(TypeError, "tracks", "an array", tracks);
    const stable = Array.from(tracks, (track: TrackData) => ({ times: outside(track?.times), values: outside(track?.values), interpolation: track?.interpolation }));
    const owned = { clip: 0, stage: 0, stageBytes: CHUNK * (8 + 16 * tracks.length) };
    clipHeap().reserve(tracks.length * TRACK_BYTES);
    const builder = runtime().builder_new(tracks.length);
    try {
      const bytes = stable.reduce((sum, track, index) => sum + addTrack(builder, `tracks[${index}]`, track), 0);
      owned.stage = clipHeap().allocate(owned.stageBytes);
      // Tracks are merged in eight steps, each of which may move the result.
      clipHeap().reserve(tracks.length > 1 ? 4.5 * bytes : 0);
    } catch (error) {
      runtime().builder_free(builder);
      if (owned.stage) runtime().release(owned.stage, owned.stageBytes);
      throw error;
    }
    owned.clip = runtime().builder_finish(builder);
    this.#owned = owned;
    this.length = tracks.length;
    this.start = runtime().clip_start(owned.clip);
    this.end = runtime().clip_end(owned.clip);
    (collector ??= new FinalizationRegistry(dispose)).register(this, owned, this);
  }

  #live(time: number): Owned {
    if (!this.#owned) throw new TypeError("This Clip has been freed.");
    checkNumber("time", time);
    return this.#owned;
  }

  /** `time` wrapped into the range of the keys, for looping in either direction. */
  looped(time: number): number {
    return runtime().clip_looped(this.#live(time).clip, time);
  }

  /** Writes the pose at `time` and returns `out`. */
  sample<T extends Float32Array>(out: T, time: number): T {
    const { clip, stage } = this.#live(time);
    checkFloats("out", out, 4 * this.length);
    if (out.buffer === heap().buffer) {
      runtime().clip_sample(clip, time, out.byteOffset);
    } else {
      if (!this.#stagedPose?.length) this.#stagedPose = new Float32Array(heap().buffer, stage, out.length);
      runtime().clip_sample(clip, time, stage);
      out.set(this.#stagedPose);
    }
    return out;
  }

  /** Writes the pose at each of `times`, one after another, and returns `out`. */
  sampleMany<T extends Float32Array>(out: T, times: Numbers): T {
    const { clip, stage } = this.#live(0), poseLength = 4 * this.length;
    checkArray("times", times, 0);
    checkFloats("out", out, poseLength * times.length);
    if (times instanceof Float32Array && overlap(times, out)) times = times.slice();
    const memory = heap().buffer, resident = out.buffer === memory;
    const stagedTimes = new Float64Array(memory, stage, CHUNK), stagedPoses = stage + 8 * CHUNK;
    for (let first = 0; first < times.length; first += CHUNK) {
      const count = Math.min(CHUNK, times.length - first);
      for (let index = 0; index < count; index++) stagedTimes[index] = times[first + index];
      runtime().clip_sample_many(clip, stage, count, resident ? out.byteOffset + 4 * poseLength * first : stagedPoses);
      if (!resident) out.set(new Float32Array(memory, stagedPoses, count * poseLength), first * poseLength);
    }
    return out;
  }

  /** Gives the memory back now, instead of when the clip is collected. A second call does nothing. */
  free(): void {
    if (this.#owned) dispose(this.#owned);
    this.#owned = undefined;
    collector?.unregister(this);
  }
}
