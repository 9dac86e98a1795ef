// One character of a crowd.
import { type AnimationClip, LoopOnce, LoopRepeat, type Matrix4, type Object3D } from "three";
import { refuse } from "../errors.js";
import { Action, type PlayOptions, checkFinite, checkLoop } from "./action.js";
import type { Member } from "./member.js";
import type { Model } from "./model.js";
import { Holder } from "./parts.js";
import { describe } from "./wasm.js";

/** In the order of Rust's blends. */
const enum Blend {
  Mix,
  Override,
  Additive,
}

interface Playing {
  action: Action;
  clip: number;
  /** The same for actions that a crossfade replaces with each other. */
  group: string;
}

/** Each joint's weight under `mask`. */
function jointWeights(model: Model, mask: NonNullable<PlayOptions["mask"]>): Float32Array {
  const names = typeof mask === "string" ? [mask] : mask;
  if (!(Array.isArray(names) || String(names) === "[object Object]")) refuse(TypeError, "mask", "a joint's name, an array of them, or an object of weights", mask);
  const given = new Map<number, number>(), weights = new Float32Array(model.nodes.length);
  for (const [name, weight] of Array.isArray(names) ? names.map((each) => [each, 1]) : Object.entries(names)) {
    if (!(typeof weight === "number" && weight >= 0 && weight <= 1)) refuse(RangeError, `mask.${name}`, "from 0 to 1", weight);
    given.set(model.joint(name), weight);
  }
  model.nodes.forEach((_, joint) => (weights[joint] = given.get(joint) ?? weights[model.parents[joint]] ?? 0));
  return weights;
}

/** One of a `Crowd`'s characters. */
export class Character {
  /** Add this to a scene, and move it like any other object. The character's meshes are under it. */
  readonly object: Object3D;
  readonly #member: Member;
  readonly #holders = new Map<number, Holder>();
  #playing: Playing[] = [];

  /** @internal */
  constructor(member: Member) {
    this.#member = member;
    this.object = member.object;
  }

  /**
   * Starts a clip at once, beside any others, as `AnimationMixer` would. If that clip is already playing in
   * the same way, it starts again.
   *
   * @throws TypeError or RangeError that names the wrong argument, and lists the names if one is unknown.
   */
  play(clip: string | AnimationClip, options?: PlayOptions): Action {
    return this.#start(clip, options, undefined);
  }

  /**
   * Starts a clip, and over `seconds` fades it in and the others out, from the weights that they have now.
   * Additive clips replace only each other, and so do those with one mask.
   */
  crossFadeTo(clip: string | AnimationClip, seconds: number, options?: PlayOptions): Action {
    return this.#start(clip, options, checkFinite("seconds", seconds, 0));
  }

  /** The latest action of `clip`, unless it has stopped. */
  action(clip: string | AnimationClip): Action | undefined {
    const index = this.#clipIndex(clip);
    return this.#playing.filter((playing) => playing.clip === index && !playing.action.stopped).at(-1)?.action;
  }

  /** Hangs `object` from a joint, whose frame its transform is then in, and returns it. */
  attach<T extends Object3D>(joint: string, object: T): T {
    if (!object?.isObject3D) refuse(TypeError, "object", "an Object3D", object);
    this.holder(this.#member.rig.model.joint(joint)).add(object);
    return object;
  }

  /** Writes a joint's world matrix, as of the last `Crowd.update`, and returns it. */
  jointMatrix(joint: string, matrix: Matrix4): Matrix4 {
    if (!matrix?.isMatrix4) refuse(TypeError, "matrix", "a Matrix4", matrix);
    this.object.updateWorldMatrix(true, false);
    return this.#member.modelMatrix(this.#member.rig.model.joint(joint), matrix).premultiply(this.object.matrixWorld);
  }

  /** @internal */
  holder(joint: number): Holder {
    this.#member.live();
    const holder = this.#holders.get(joint) ?? new Holder(this.#member, joint);
    this.#holders.set(joint, holder);
    if (holder.parent !== this.object) this.object.add(holder);
    return holder;
  }

  #clipIndex(wanted: string | AnimationClip): number {
    const { clips } = this.#member.rig, index = clips.findIndex(({ clip }) => clip === wanted || clip.name === wanted);
    if (index >= 0) return index;
    if (typeof wanted !== "string") refuse(TypeError, "clip", "a name, or one of the very clips that the Crowd was given", wanted);
    throw new RangeError(`The Crowd has no clip "${wanted}"; the names are ${clips.map(({ clip }) => clip.name).join(", ")}.`);
  }

  #start(name: string | AnimationClip, options: PlayOptions | undefined, seconds: number | undefined): Action {
    const { rig } = this.#member, player = this.#member.live(), clip = this.#clipIndex(name), { drives, holdsDifferences } = rig.clips[clip];
    if (typeof (options ?? {}) !== "object") refuse(TypeError, "options", "an object", options);
    const { time, timeScale = 1, loop = LoopRepeat, weight = 1, additive = false, mask, ...unknown } = options ?? {};
    for (const option of Object.keys(unknown)) refuse(RangeError, "An option", "time, timeScale, loop, weight, additive or mask", option);
    checkFinite("time", time === undefined ? 0 : time);
    checkFinite("timeScale", timeScale);
    checkFinite("weight", weight, 0);
    checkLoop(loop);
    if (typeof additive !== "boolean") refuse(TypeError, "additive", "true or false", additive);
    const joints = mask === undefined ? undefined : jointWeights(rig.model, mask);
    const blend = additive || holdsDifferences ? Blend.Additive : joints ? Blend.Override : Blend.Mix;

    // In three.js a clip has no weight where it has no track. That only shows where another clip has one.
    const leavesSome = blend === Blend.Mix && drives.some((isDriven, place) => isDriven !== rig.driven[place]);
    const weights = joints ? drives.map((_, place) => joints[place >> 2]) : leavesSome ? drives.map((isDriven, place) => isDriven || 1 - rig.driven[place]) : [];
    this.#playing = this.#playing.filter(({ action }) => !action.stopped);
    const room = 8 * rig.poseBytes + 512 * this.#playing.length;
    const action = new Action(this.#member, describe([weights], room, 0, (numbers, count) => rig.wasm.layer_play(rig.address, player, clip, blend, numbers, count)));
    Object.assign(action, { loop, timeScale });
    // From zero, a loop in reverse starts at the end.
    if (time || (time === 0 && loop === LoopOnce)) action.time = time;
    action.fadeTo(weight, seconds ?? 0);

    const group = `${blend} ${joints}`;
    for (const other of this.#playing) if (other.group === group && (seconds !== undefined || other.clip === clip)) other.action.stop(seconds);
    this.#playing.push({ action, clip, group });
    return action;
  }
}
