// One character's place in its rig, and the matrices that are there.
import { Group, type Matrix4, Sphere } from "three";
import type { Part } from "./parts.js";
import type { Rig } from "./rig.js";
import { floats } from "./wasm.js";

export class Member {
  readonly object = new Group();
  readonly parts: Part[] = [];
  /** Its player's number, or −1 once it has been removed. */
  player: number;
  readonly #bounds = new Sphere();
  #boundsVersion = -1;

  constructor(readonly rig: Rig) {
    this.player = rig.add();
  }

  /** Its player's number. */
  live(): number {
    if (this.player < 0) throw new TypeError("This character has been removed from its Crowd.");
    return this.player;
  }

  /** Where the model matrix of `joint` is, counting floats. */
  modelAt(joint: number): number {
    return this.rig.models + 16 * (this.live() * this.rig.model.nodes.length + joint);
  }

  /** The number of its first skinning matrix, among the whole crowd's. */
  firstBone(): number {
    return this.live() * this.rig.model.boneCount;
  }

  modelMatrix(joint: number, out: Matrix4): Matrix4 {
    return out.fromArray(floats(), this.modelAt(joint));
  }

  /** A sphere round all of its vertices in this pose, in its object's frame. */
  bounds(): Sphere {
    if (this.#boundsVersion === this.rig.version) return this.#bounds;
    const numbers = floats(), { reach } = this.rig.model;
    let lowX = Infinity, lowY = Infinity, lowZ = Infinity, highX = -Infinity, highY = -Infinity, highZ = -Infinity;
    for (let joint = 0, start = this.modelAt(0); joint < reach.length; joint++, start += 16) {
      if (reach[joint] < 0) continue;
      // A ball stretches along an axis by the length of that row of the matrix.
      const x = reach[joint] * rowLength(numbers, start), y = reach[joint] * rowLength(numbers, start + 1), z = reach[joint] * rowLength(numbers, start + 2);
      lowX = Math.min(lowX, numbers[start + 12] - x);
      lowY = Math.min(lowY, numbers[start + 13] - y);
      lowZ = Math.min(lowZ, numbers[start + 14] - z);
      highX = Math.max(highX, numbers[start + 12] + x);
      highY = Math.max(highY, numbers[start + 13] + y);
      highZ = Math.max(highZ, numbers[start + 14] + z);
    }
    this.#bounds.center.set((lowX + highX) / 2, (lowY + highY) / 2, (lowZ + highZ) / 2);
    this.#bounds.radius = Math.sqrt((highX - lowX) ** 2 + (highY - lowY) ** 2 + (highZ - lowZ) ** 2) / 2;
    this.#boundsVersion = this.rig.version;
    return this.#bounds;
  }

  /** {@link bounds} in the world, in a sphere that the next call overwrites. */
  worldBounds(): Sphere {
    return scratch.copy(this.bounds()).applyMatrix4(this.object.matrixWorld);
  }
}

const scratch = /* @__PURE__ */ new Sphere();

function rowLength(numbers: Float32Array, start: number): number {
  return Math.sqrt(numbers[start] ** 2 + numbers[start + 4] ** 2 + numbers[start + 8] ** 2);
}
