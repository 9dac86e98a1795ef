// One draw call for the same part of many characters.
import { Box3, BufferGeometry, type Camera, type DataTexture, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, Material, Matrix4, Object3D, ShaderChunk, Sphere, type WebGLRenderer } from "three";
import { isSkinned } from "./model.js";
import type { Part } from "./parts.js";
import type { Stage } from "./stage.js";

const FIRST_BONE = "slerpFirstBone";

/**
 * Lets each instance of a skinned mesh have its own bones, and says whether it could. Stock three.js never
 * skins instances, so no other mesh's shader changes.
 */
export function patchSkinning(): boolean {
  const chunk = ShaderChunk.skinning_pars_vertex, [declaration, use] = ["uniform mat4 bindMatrix;", "int j = int( i ) * 4;"];
  if (chunk.includes(declaration) && chunk.includes(use) && !chunk.includes(FIRST_BONE)) {
    const ifInstanced = (code: string): string => `\n#ifdef USE_INSTANCING\n${code}\n#endif\n`;
    ShaderChunk.skinning_pars_vertex = chunk
      .replace(declaration, declaration + ifInstanced(`attribute float ${FIRST_BONE};`))
      .replace(use, use + ifInstanced(`j += int( ${FIRST_BONE} ) * 4;`));
  }
  return ShaderChunk.skinning_pars_vertex.includes(FIRST_BONE);
}

/** Whether an instance would look the same. Sorting, shaders of the user's own and hooks all need a draw each. */
export function canBatch(part: Part): boolean {
  const material = part.material as Material & { isShaderMaterial?: boolean; transmission?: number; normalMapType?: number };
  const isStock = material.isMaterial && !material.isShaderMaterial && material.onBeforeCompile === Material.prototype.onBeforeCompile;
  const stock = Object3D.prototype;
  const hasHooks = part.onBeforeRender !== stock.onBeforeRender || part.onAfterRender !== stock.onAfterRender || part.onBeforeShadow !== stock.onBeforeShadow || part.onAfterShadow !== stock.onAfterShadow;
  const hasOwnShadow = part.customDepthMaterial !== undefined || part.customDistanceMaterial !== undefined;
  return isStock && !material.transparent && !material.transmission && !material.normalMapType && !part.morphTargetInfluences && !hasHooks && !hasOwnShadow;
}

/** What the renderer needs of a skeleton. */
export interface Bones {
  boneTexture: DataTexture;
  update(): void;
}

export class Batch extends InstancedMesh {
  /** How many of the instances are in view, which come first, and how many there are. */
  inView = 0;
  all = 0;
  /** The stage's count of renders when it last had any. */
  usedAt = 0;
  readonly #stage: Stage;
  readonly #like: Part["link"]["shown"];
  readonly #source: BufferGeometry;
  readonly #firstBones: InstancedBufferAttribute | undefined;

  constructor(stage: Stage, part: Part, capacity: number) {
    super(part.geometry, part.material, capacity);
    [this.#stage, this.#like, this.#source] = [stage, part.link.shown, part.geometry];
    const { castShadow, receiveShadow, renderOrder } = part;
    // Its characters do the culling and stand for it in boxes, so its own bounds are empty.
    Object.assign(this, { castShadow, receiveShadow, renderOrder, frustumCulled: false, matrixWorldAutoUpdate: false, boundingBox: new Box3(), boundingSphere: new Sphere() });
    this.layers.mask = part.layers.mask;
    this.instanceMatrix.setUsage(DynamicDrawUsage);
    if (!isSkinned(part)) return;
    this.#firstBones = new InstancedBufferAttribute(new Float32Array(capacity), 1).setUsage(DynamicDrawUsage);
    this.geometry = new BufferGeometry().setAttribute(FIRST_BONE, this.#firstBones);
    Object.assign(this, { isSkinnedMesh: true, skeleton: stage.bones(), bindMatrix: part.bindMatrix.clone(), bindMatrixInverse: new Matrix4() });
  }

  suits(part: Part): boolean {
    const isAlike = this.#like === part.link.shown && this.#source === part.geometry && this.material === part.material && this.layers.mask === part.layers.mask;
    return isAlike && this.castShadow === part.castShadow && this.receiveShadow === part.receiveShadow && this.renderOrder === part.renderOrder;
  }

  /** Adds an instance. All that are in view must come before the others. */
  push(part: Part, isInView: boolean): void {
    const { member, shown } = part.link;
    (this.#firstBones ? member.object : part).matrixWorld.toArray(this.instanceMatrix.array, 16 * this.all);
    this.#firstBones?.setX(this.all, member.firstBone() + shown.firstBone);
    this.all++;
    if (isInView) this.inView++;
  }

  /** Marks the instances for upload. */
  finish(): void {
    this.visible = this.all > 0;
    this.instanceMatrix.needsUpdate = true;
    if (!this.#firstBones) return;
    this.#firstBones.needsUpdate = true;
    // It draws the source's own buffers, whichever those are now.
    const { geometry } = this, { attributes, drawRange, index } = this.#source;
    for (const name in geometry.attributes) if (name !== FIRST_BONE && !attributes[name]) geometry.deleteAttribute(name);
    Object.assign(geometry.attributes, attributes);
    geometry.index = index;
    geometry.drawRange = drawRange;
  }

  override onBeforeRender(renderer: WebGLRenderer, _: unknown, camera: Camera): void {
    this.count = this.#stage.drawsWith(renderer) ? (this.#stage.culledFor(camera) ? this.inView : this.all) : 0;
  }

  override onBeforeShadow(): void {
    this.count = this.all;
  }

  override dispose(): void {
    if (this.#firstBones) {
      // The other buffers belong to the model.
      Object.assign(this.geometry, { index: null, attributes: { [FIRST_BONE]: this.#firstBones } }).dispose();
    }
    this.removeFromParent();
    super.dispose();
  }
}
