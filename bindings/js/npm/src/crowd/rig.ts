// A crowd's state in WebAssembly: its clips, a player for each character, and their matrices.
import type { AnimationClip } from "three";
import { type ClipData, cannotPlay, readClip } from "./clips.js";
import type { Model } from "./model.js";
import { crowdHeap, describe, floats } from "./wasm.js";

/** How many matrices a row of the bone texture holds. */
export const BONES_IN_A_ROW = 256;

/** What a rig owns in WebAssembly memory. */
interface Owned {
  rig: number;
  /** Every character's skinning matrices, then their model matrices, then their morph weights. */
  block: number;
  blockBytes: number;
}

let collector: FinalizationRegistry<Owned> | undefined;

function release({ rig, block, blockBytes }: Owned): void {
  crowdHeap().wasm.rig_free(rig);
  if (block) crowdHeap().wasm.release(block, blockBytes);
}

export class Rig {
  readonly wasm = crowdHeap().wasm;
  readonly clips: Omit<ClipData, "description">[] = [];
  /** For each joint and property, 1 if any clip has a track for it. */
  readonly driven: Float32Array;
  /** The most bytes that a pose, a mask or a layer's memory takes. */
  readonly poseBytes: number;
  readonly address: number;
  count = 0;
  capacity = 0;
  /** Changes whenever any matrix does. */
  version = 0;
  /** Where each kind of result starts, counting floats. */
  palettes = 0;
  models = 0;
  weights = 0;
  readonly #owned: Owned;

  constructor(readonly model: Model, animations: readonly AnimationClip[]) {
    const joints = model.nodes.length;
    this.driven = new Float32Array(4 * joints);
    this.poseBytes = 64 * (joints + 16) + 16 * model.weightCount;
    this.address = describe(model.description, 1024 * joints, 64, (numbers, count) => this.wasm.rig_new(joints, numbers, count));
    if (!this.address) throw new RangeError("model must have finite morph weights and bone inverses, but it does not.");
    this.#owned = { rig: this.address, block: 0, blockBytes: 0 };
    (collector ??= new FinalizationRegistry(release)).register(this, this.#owned, this);
    try {
      for (const [index, clip] of animations.entries()) this.#addClip(readClip(model, clip, `animations[${index}]`));
    } catch (error) {
      this.free();
      throw error;
    }
  }

  #addClip({ description, ...data }: ClipData): void {
    const { clip, holdsDifferences, drives } = data, room = 2 * this.poseBytes + 2048 * clip.tracks.length + 256 * this.clips.length;
    const refusal = describe(description, room, 64, (numbers, count) => this.wasm.rig_add_clip(this.address, clip.duration, holdsDifferences, numbers, count));
    if (refusal) {
      const [track, ...reason] = crowdHeap().text(refusal).split(" ");
      throw cannotPlay(clip, clip.tracks[Number(track)], reason.join(" "));
    }
    this.clips.push(data);
    drives.forEach((isDriven, place) => (this.driven[place] ||= isDriven));
  }

  /** Adds a player at rest, and returns its number. */
  add(): number {
    if (this.count === this.capacity) this.#grow(Math.ceil(1.25 * this.capacity) + 4);
    crowdHeap().reserve(this.poseBytes);
    this.wasm.rig_add(this.address);
    this.update(this.count, 0);
    return this.count++;
  }

  /** Removes a player, and gives its number to the last. */
  remove(player: number): void {
    this.wasm.rig_remove(this.address, player);
    this.count--;
    this.#copy(this.count, 1, [this.palettes, this.models, this.weights], player);
  }

  /** Advances and poses the players from `first` on. */
  update(first: number, dt: number): void {
    this.wasm.rig_update(this.address, first, dt, 4 * this.models, 4 * this.palettes, 4 * this.weights, this.model.weightCount);
    this.version = (this.version + 1) & 0xfffffff;
  }

  #grow(capacity: number): void {
    const { boneCount, nodes, weightCount } = this.model, { block, blockBytes } = this.#owned;
    const paletteFloats = 16 * BONES_IN_A_ROW * Math.ceil((capacity * boneCount) / BONES_IN_A_ROW), modelFloats = 16 * capacity * nodes.length;
    const bytes = 4 * (paletteFloats + modelFloats + capacity * weightCount);
    crowdHeap().reserve(512 * capacity);
    this.wasm.rig_reserve(this.address, capacity);
    Object.assign(this.#owned, { block: crowdHeap().allocate(bytes), blockBytes: bytes });
    const start = this.#owned.block / 4, starts = [start, start + paletteFloats, start + paletteFloats + modelFloats];
    this.#copy(0, this.count, starts, 0);
    if (block) this.wasm.release(block, blockBytes);
    [this.palettes, this.models, this.weights] = starts;
    this.capacity = capacity;
  }

  /** Copies `count` players' results, from `from` on, to the player `to` in the arrays at `starts`. */
  #copy(from: number, count: number, starts: number[], to: number): void {
    const sizes = [16 * this.model.boneCount, 16 * this.model.nodes.length, this.model.weightCount];
    for (const [kind, start] of [this.palettes, this.models, this.weights].entries()) {
      floats().copyWithin(starts[kind] + to * sizes[kind], start + from * sizes[kind], start + (from + count) * sizes[kind]);
    }
    this.version = (this.version + 1) & 0xfffffff;
  }

  free(): void {
    collector?.unregister(this);
    release(this.#owned);
  }
}
