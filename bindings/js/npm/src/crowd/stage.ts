// Drawing a crowd's parts in batches.
//
// The stage is the first object in the characters' scene. So the renderer asks it about the frustum before
// any part, which is when it gathers them, and draws it once no pass will ask any more. Between those two,
// and at no other time, a part that is in a batch steps aside.
import { type Camera, DataTexture, FloatType, type Frustum, type Material, Mesh, Object3D, RGBAFormat, type Scene, type WebGLRenderer } from "three";
import { Batch, type Bones, canBatch, patchSkinning } from "./batch.js";
import type { Member } from "./member.js";
import { isSkinned } from "./model.js";
import { type Part, Parts } from "./parts.js";
import { BONES_IN_A_ROW, type Rig } from "./rig.js";
import { floats } from "./wasm.js";

/** A batch that has been empty for this many renders is given back. */
const IDLE_RENDERS = 120;

function topOf(object: Object3D): Object3D {
  while (object.parent) object = object.parent;
  return object;
}

function isShownIn(object: Object3D | null, scene: Object3D): boolean {
  while (object?.visible && object !== scene) object = object.parent;
  return object === scene;
}

const dotOf = (m: ArrayLike<number>, a: number, b: number): number => m[a] * m[b] + m[a + 1] * m[b + 1] + m[a + 2] * m[b + 2];

/** Whether an instance can have the matrix at `x`. Its normals cannot follow a shear, nor its winding a mirror. */
function suitsInstance(m: ArrayLike<number>, x: number): boolean {
  const y = x + 4, z = x + 8, xx = dotOf(m, x, x), yy = dotOf(m, y, y), zz = dotOf(m, z, z);
  const volume = m[x] * (m[y + 1] * m[z + 2] - m[y + 2] * m[z + 1]) + m[x + 1] * (m[y + 2] * m[z] - m[y] * m[z + 2]) + m[x + 2] * (m[y] * m[z + 1] - m[y + 1] * m[z]);
  // Only a box with square corners has the product of its sides as its volume.
  return volume > 0 && volume * volume > 0.9999 * xx * yy * zz;
}

/** Whether the matrix at `x` also scales evenly, so that it can move into the bones and leave the normals right. */
function suitsBones(m: ArrayLike<number>, x: number): boolean {
  const size = dotOf(m, x, x);
  return suitsInstance(m, x) && Math.abs(dotOf(m, x + 4, x + 4) - size) + Math.abs(dotOf(m, x + 8, x + 8) - size) < 0.01 * size;
}

/** It is an empty mesh, so that the renderer asks about it and draws it. */
export class Stage extends Mesh {
  /** How many renders it has gathered for. */
  #renders = 0;
  readonly #rig: Rig;
  readonly #members: readonly Member[];
  /** Each member's state in this render: hidden, in view or out of it. */
  #states = new Uint8Array(0);
  #isGathered = false;
  #isUsable = patchSkinning();
  #camera: Camera | undefined;
  #bones: Bones | undefined;

  constructor(rig: Rig, members: readonly Member[]) {
    super();
    [this.#rig, this.#members] = [rig, members];
    Object.assign(this, { name: "Crowd", matrixWorldAutoUpdate: false, renderOrder: -Number.MAX_VALUE });
    this.geometry.setDrawRange(0, 0);
    this.layers.enableAll();
  }

  /** Joins the scene of the first character that is in one. */
  follow(): void {
    for (let index = 0; index < this.#members.length; index++) {
      const scene = topOf(this.#members[index].object) as Scene;
      if (!scene.isScene) continue;
      if (scene.children[0] !== this) scene.add(this).children.unshift(scene.children.pop()!);
      return;
    }
    this.removeFromParent();
  }

  /** Whether a batch draws `part` in the render that is under way. */
  draws(part: Part): boolean {
    return this.#isGathered && part.link.batchedAt === this.#renders;
  }

  #gather(frustum: Frustum): void {
    this.#isGathered = true;
    this.#camera = undefined;
    this.#renders = (this.#renders + 1) & 0xfffffff;
    if (this.#states.length !== this.#rig.capacity) {
      this.#release();
      this.#states = new Uint8Array(this.#rig.capacity);
    }
    const batches = this.children as Batch[], members = this.#members, scene = this.parent as Scene | null;
    for (let index = 0; index < batches.length; index++) batches[index].inView = batches[index].all = 0;
    if (scene && this.#isUsable && !scene.overrideMaterial) {
      for (let index = 0; index < members.length; index++) {
        const member = members[index], isShown = isShownIn(member.object, scene) && member.object.renderOrder === 0 && suitsInstance(member.object.matrixWorld.elements, 0);
        this.#states[index] = isShown ? (frustum.intersectsSphere(member.worldBounds()) ? 1 : 2) : 0;
        if (isShown) this.#enlist(member, true, this.#states[index] === 1);
      }
      for (let index = 0; index < members.length; index++) if (this.#states[index] === 2) this.#enlist(members[index], false, false);
    }
    for (let index = batches.length - 1; index >= 0; index--) {
      const batch = batches[index];
      batch.finish();
      if (batch.all > 0) batch.usedAt = this.#renders;
      else if (Math.abs(this.#renders - batch.usedAt) > IDLE_RENDERS) batch.dispose();
    }
  }

  /** Adds those of a member's parts that count as in view, or the others. */
  #enlist(member: Member, inView: boolean, isMemberInView: boolean): void {
    const numbers = floats();
    for (let index = 0; index < member.parts.length; index++) {
      const part = member.parts[index], { link, parent } = part;
      if ((isMemberInView || !link.isCulled) !== inView || !part.visible || !(parent instanceof Parts && parent.visible && parent.parent === member.object)) continue;
      if (!(canBatch(part) && (isSkinned(part) ? suitsBones(numbers, member.modelAt(link.shown.joint)) : suitsInstance(part.matrixWorld.elements, 0)))) continue;
      if (link.batch?.parent !== this || !link.batch.suits(part)) link.batch = this.#batchFor(part);
      link.batch.push(part, inView);
      link.batchedAt = this.#renders;
    }
  }

  #batchFor(part: Part): Batch {
    const known = (this.children as Batch[]).find((batch) => batch.suits(part)), batch = known ?? new Batch(this, part, this.#rig.capacity);
    if (!known) this.add(batch);
    return batch;
  }

  /** One texture of every character's skinning matrices, uploaded straight from WebAssembly memory. */
  bones(): Bones {
    if (this.#bones) return this.#bones;
    const rig = this.#rig, height = Math.ceil((rig.capacity * rig.model.boneCount) / BONES_IN_A_ROW);
    const boneTexture = new DataTexture(null, 4 * BONES_IN_A_ROW, height, RGBAFormat, FloatType);
    let uploaded = -1;
    const update = (): void => {
      if (!boneTexture.image.data?.byteLength) boneTexture.image.data = floats().subarray(rig.palettes, rig.palettes + 16 * BONES_IN_A_ROW * height);
      if (uploaded !== rig.version) boneTexture.needsUpdate = true;
      uploaded = rig.version;
    };
    return (this.#bones = { boneTexture, update });
  }

  /** Whether batches work in `renderer`. In any other, each part draws itself from the next render on. */
  drawsWith(renderer: WebGLRenderer): boolean {
    return (this.#isUsable &&= "isWebGLRenderer" in renderer);
  }

  /** Whether the batches were culled for `camera`. A mirror, which renders in the middle of a render, leaves them culled for its own. */
  culledFor(camera: Camera): boolean {
    return (this.#camera ??= camera) === camera;
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    this.#gather(frustum);
    return true;
  }

  override onBeforeRender(): void {
    this.#isGathered = false;
  }

  override updateMatrixWorld(): void {}

  // To the rest of the program, it is not there.
  override traverse(): void {}

  override traverseVisible(): void {}

  override raycast(): boolean {
    return false;
  }

  override clone(): this {
    return new Object3D() as this;
  }

  override dispose(): void {
    this.#release();
    this.geometry.dispose();
    (this.material as Material).dispose();
  }

  /** Gives back its batches and its texture. */
  #release(): void {
    while (this.children.length > 0) (this.children[0] as Batch).dispose();
    this.#bones?.boneTexture.dispose();
    this.#bones = undefined;
  }
}
