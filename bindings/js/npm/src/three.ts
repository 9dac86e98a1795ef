import { AdditiveAnimationBlendMode, AnimationClip, InterpolateDiscrete, type KeyframeTrack, type Object3D, PropertyBinding } from "three";
import { checkNumber, refuse } from "./errors.js";
import { Clip, type TrackData } from "./index.js";

/** One skeleton that a {@link RotationPlayer} drives. */
export interface Playback {
  /** The object that the tracks' names are looked up in. */
  readonly root: Object3D;
  /** Seconds into the clip. */
  time: number;
  /** How fast that moves; negative plays backwards. */
  timeScale: number;
  /** Whether it repeats, or else holds its last pose. */
  loop: boolean;
}

/** What `AnimationMixer` itself writes through, which three.js's types leave out. */
interface Binding {
  setValue(values: Float32Array, offset: number): void;
}

function checkClip(clip: AnimationClip): void {
  if (!Array.isArray(clip?.tracks)) refuse(TypeError, "clip", "an AnimationClip", clip);
}

function isRotation(track: KeyframeTrack): boolean {
  return track.ValueTypeName === "quaternion";
}

function trackData(track: KeyframeTrack): TrackData {
  const { times, values } = track;
  // GLTFLoader keeps a spline's tangents among its values.
  if (values.length === 12 * times.length) return { times, values, interpolation: "cubicspline" };
  return { times, values, interpolation: track.getInterpolation() === InterpolateDiscrete ? "step" : "linear" };
}

/** A clip of everything but `clip`'s rotations, for an `AnimationMixer` to play beside ours. */
export function withoutRotations(clip: AnimationClip): AnimationClip {
  checkClip(clip);
  return new AnimationClip(clip.name, clip.duration, clip.tracks.filter((track) => !isRotation(track)), clip.blendMode);
}

/** Plays one `AnimationClip`'s rotation tracks on many skeletons, with `AnimationMixer`'s poses. */
export class RotationPlayer {
  readonly #clip: Clip;
  readonly #duration: number;
  readonly #trackNames: string[];
  readonly #bindings = new Map<Playback, Binding[]>();
  #times = new Float64Array(0);
  #poses = new Float32Array(0);

  /** @throws RangeError if a rotation track has invalid keys, or the clip is additive. */
  constructor(clip: AnimationClip) {
    checkClip(clip);
    if (clip.blendMode === AdditiveAnimationBlendMode) throw new RangeError("clip must not be additive, but it is; play it with an AnimationMixer.");
    const rotations = clip.tracks.filter(isRotation);
    this.#clip = new Clip(rotations.map(trackData));
    this.#duration = clip.duration;
    this.#trackNames = rotations.map((track) => track.name);
  }

  /** Starts playing on `root`. Change the result's fields to seek, pause or reverse. */
  add(root: Object3D, options?: Partial<Omit<Playback, "root">>): Playback {
    const { time = 0, timeScale = 1, loop = true } = options ?? {};
    if (!root?.isObject3D) refuse(TypeError, "root", "an Object3D", root);
    checkNumber("time", time);
    checkNumber("timeScale", timeScale);
    if (typeof loop !== "boolean") refuse(TypeError, "loop", "true or false", loop);
    const playback = { root, time, timeScale, loop };
    this.#bindings.set(playback, this.#trackNames.map((name) => new PropertyBinding(root, name) as unknown as Binding));
    return playback;
  }

  /** Stops playing on one skeleton, which keeps its pose. */
  remove(playback: Playback): void {
    this.#bindings.delete(playback);
  }

  /** Moves every skeleton on by `seconds`, and sets its rotations. */
  update(seconds: number): void {
    checkNumber("seconds", seconds);
    const count = this.#bindings.size, duration = this.#duration;
    if (this.#times.length !== count) {
      this.#times = new Float64Array(count);
      this.#poses = new Float32Array(4 * this.#clip.length * count);
    }
    let index = 0;
    for (const playback of this.#bindings.keys()) {
      const time = playback.time + seconds * playback.timeScale;
      playback.time = playback.loop && duration > 0 ? time - duration * Math.floor(time / duration) : Math.min(Math.max(time, 0), duration);
      this.#times[index++] = playback.time;
    }
    const poses = this.#clip.sampleMany(this.#poses, this.#times);
    let offset = 0;
    for (const bindings of this.#bindings.values()) {
      for (const binding of bindings) {
        binding.setValue(poses, offset);
        offset += 4;
      }
    }
  }

  /** Gives the clip's WebAssembly memory back now, instead of when the player is collected. */
  free(): void {
    this.#clip.free();
  }
}
