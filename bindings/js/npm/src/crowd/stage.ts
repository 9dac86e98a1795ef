// Drawing a crowd's parts in batches. The stage sits in the characters' scene, and gathers them on each render.
import { type Camera, DataTexture, FloatType, type Frustum, Mesh, Object3D, RGBAFormat, type Scene, type WebGLRenderer } from "three";
import { Batch, type Bones, canBatch, patchSkinning } from "./batch.js";
import type { Member } from "./member.js";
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

/** Whether the matrix at `start` keeps the winding of triangles, which an instance cannot change. */
function keepsWinding(m: ArrayLike<number>, start: number): boolean {
  const x = m[start + 5] * m[start + 10] - m[start + 6] * m[start + 9];
  const y = m[start + 6] * m[start + 8] - m[start + 4] * m[start + 10];
  const z = m[start + 4] * m[start + 9] - m[start + 5] * m[start + 8];
  return m[start] * x + m[start + 1] * y + m[start + 2] * z > 0;
}

/** It is a mesh only so that the renderer shows it the frustum. */
export class Stage extends Mesh {
  /** How many renders it has gathered for. */
  renders = 0;
  readonly #rig: Rig;
  readonly #members: readonly Member[];
  /** Each member's state in this render: hidden, in view or out of it. */
  #states = new Uint8Array(0);
  #isStale = true;
  #isUsable = patchSkinning();
  #camera: Camera | undefined;
  #bones: Bones | undefined;

  constructor(rig: Rig, members: readonly Member[]) {
    super();
    [this.#rig, this.#members] = [rig, members];
    Object.assign(this, { name: "Crowd", matrixWorldAutoUpdate: false });
    this.layers.enableAll();
  }

  /** Joins the scene of the first character that is in one. */
  follow(): void {
    this.#isStale = true;
    for (let index = 0; index < this.#members.length; index++) {
      const scene = topOf(this.#members[index].object) as Scene;
      if (!scene.isScene) continue;
      if (scene !== this.parent) scene.add(this);
      return;
    }
    this.removeFromParent();
  }

  /** Fills the batches, unless that has been done since the scene's matrices changed. */
  gather(frustum: Frustum): void {
    if (!this.#isStale) return;
    this.#isStale = false;
    this.#camera = undefined;
    this.renders = (this.renders + 1) & 0xfffffff;
    if (this.#states.length !== this.#rig.capacity) {
      this.dispose();
      this.#states = new Uint8Array(this.#rig.capacity);
    }
    const batches = this.children as Batch[], members = this.#members, scene = this.parent as Scene | null;
    for (let index = 0; index < batches.length; index++) batches[index].inView = batches[index].all = 0;
    if (scene && this.#isUsable && !scene.overrideMaterial) {
      for (let index = 0; index < members.length; index++) {
        const member = members[index], isShown = isShownIn(member.object, scene) && keepsWinding(member.object.matrixWorld.elements, 0);
        this.#states[index] = isShown ? (frustum.intersectsSphere(member.worldBounds()) ? 1 : 2) : 0;
        if (isShown) this.#enlist(member, true, this.#states[index] === 1);
      }
      for (let index = 0; index < members.length; index++) if (this.#states[index] === 2) this.#enlist(members[index], false, false);
    }
    for (let index = batches.length - 1; index >= 0; index--) {
      const batch = batches[index];
      batch.finish();
      if (batch.all > 0) batch.usedAt = this.renders;
      else if (Math.abs(this.renders - batch.usedAt) > IDLE_RENDERS) batch.dispose();
    }
  }

  /** Adds those of a member's parts that count as in view, or the others. */
  #enlist(member: Member, inView: boolean, isMemberInView: boolean): void {
    const numbers = floats();
    for (let index = 0; index < member.parts.length; index++) {
      const part = member.parts[index], { link, parent } = part;
      if ((isMemberInView || !link.isCulled) !== inView || !part.visible || !(parent instanceof Parts && parent.visible && parent.parent === member.object)) continue;
      if (!canBatch(part) || !keepsWinding(numbers, member.modelAt(link.shown.joint))) continue;
      if (link.batch?.parent !== this || !link.batch.suits(part)) link.batch = this.#batchFor(part);
      link.batch.push(part, inView);
      link.batchedAt = this.renders;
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

  /** Makes the next render gather again, as characters have come or gone. */
  invalidate(): void {
    this.#isStale = true;
  }

  override intersectsFrustum(frustum: Frustum): boolean {
    this.gather(frustum);
    return false;
  }

  override updateMatrixWorld(): void {
    this.#isStale = true;
  }

  // To the rest of the program, it is not there.
  override traverse(): void {}

  override traverseVisible(): void {}

  override raycast(): boolean {
    return false;
  }

  override clone(): this {
    return new Object3D() as this;
  }

  /** Gives back its batches and its texture. */
  override dispose(): void {
    while (this.children.length > 0) (this.children[0] as Batch).dispose();
    this.#bones?.boneTexture.dispose();
    this.#bones = undefined;
  }
}
