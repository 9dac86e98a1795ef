// A character's meshes. They are ordinary ones, but for reading their matrices from the rig when asked,
// so a frame costs nothing for each.
import { type Frustum, type Intersection, Matrix4, Mesh, Object3D, type Raycaster, Skeleton, SkinnedMesh, Sphere, type Vector3, Vector4 } from "three";
import type { Batch } from "./batch.js";
import type { Member } from "./member.js";
import { type Shown, isSkinned } from "./model.js";
import type { Stage } from "./stage.js";
import { floats } from "./wasm.js";

/** What ties a mesh to its character. */
interface Link {
  member: Member;
  shown: Shown;
  stage: Stage;
  /** What its user set `frustumCulled` to. */
  isCulled: boolean;
  /** The batch that last drew it, and the stage's count of renders then. */
  batch: Batch | undefined;
  batchedAt: number;
  readonly world: Matrix4;
}

export type Part = Mesh & { link: Link };

/** Holds a character's parts, and spares them from `updateMatrixWorld` until one has a child. */
export class Parts extends Object3D {
  hasGuests = false;

  constructor(character: Object3D) {
    super();
    this.matrixWorld = character.matrixWorld;
    this.matrixWorldAutoUpdate = false;
  }

  override clone(): never {
    throw new TypeError("A Crowd's character cannot be cloned; call crowd.add() for another.");
  }

  override updateMatrixWorld(): void {
    if (!this.hasGuests) return;
    for (const part of this.children) for (const guest of part.children) guest.updateMatrixWorld(true);
  }
}

/** Follows a joint, for other objects to hang from. */
export class Holder extends Object3D {
  constructor(readonly member: Member, readonly joint: number) {
    super();
  }

  override updateMatrix(): void {
    if (this.member.player >= 0) this.member.modelMatrix(this.joint, this.matrix);
    this.matrixWorldNeedsUpdate = true;
  }
}

/** One character's matrices for one skin, for drawing it outside a batch. */
export class PosedSkeleton extends Skeleton {
  constructor(readonly member: Member, readonly firstBone: number, source: Skeleton) {
    super(source.bones, source.boneInverses);
  }

  /** Where its matrices are, counting floats. */
  start(): number {
    return this.member.rig.palettes + 16 * (this.member.firstBone() + this.firstBone);
  }

  override update(): void {
    const numbers = floats(), start = this.start(), matrices = this.boneMatrices!;
    for (let place = 0; place < 16 * this.bones.length; place++) matrices[place] = numbers[start + place];
    if (this.boneTexture) this.boneTexture.needsUpdate = true;
  }
}

const [matrix, inverse] = [new Matrix4(), new Matrix4()], sphere = new Sphere();
const [bound, moved, sum, bones, weights] = [new Vector4(), new Vector4(), new Vector4(), new Vector4(), new Vector4()];

class RigidPart extends Mesh {}

class SkinnedPart extends SkinnedMesh {
  override applyBoneTransform<T extends Vector3 | Vector4>(index: number, target: T): T {
    const { skinIndex, skinWeight } = this.geometry.attributes, start = (this.skeleton as PosedSkeleton).start();
    const w = "w" in target ? target.w : 1;
    bound.set(target.x, target.y, target.z, w).applyMatrix4(this.bindMatrix);
    bones.set(skinIndex.getX(index), skinIndex.getY(index), skinIndex.getZ(index), skinIndex.getW(index));
    weights.set(skinWeight.getX(index), skinWeight.getY(index), skinWeight.getZ(index), skinWeight.getW(index));
    sum.set(0, 0, 0, 0);
    for (let influence = 0; influence < 4; influence++) {
      const weight = weights.getComponent(influence);
      if (weight) sum.addScaledVector(moved.copy(bound).applyMatrix4(matrix.fromArray(floats(), start + 16 * bones.getComponent(influence))), weight);
    }
    target.copy(sum.setW(w).applyMatrix4(this.bindMatrixInverse));
    return target;
  }

  override raycast(raycaster: Raycaster, intersects: Intersection[]): void {
    // A box from an earlier pose would hide hits.
    (this as { boundingBox: unknown }).boundingBox = null;
    super.raycast(raycaster, intersects);
  }
}

/** An accessor for a field that three.js's constructors and `copy` assign, before there is a link. */
function computed<T>(get: (link: Link) => T, unlinked: T, set?: (link: Link, value: T) => void): PropertyDescriptor {
  return {
    get(this: Partial<Part>): T {
      return this.link && this.link.member.player >= 0 ? get(this.link) : unlinked;
    },
    set(this: Partial<Part>, value: T): void {
      if (this.link) set?.(this.link, value);
    },
  };
}

const inverseOf = ({ member, shown }: Link): Matrix4 => member.modelMatrix(shown.joint, inverse).invert();

/** A sphere round the whole character, but about this mesh's own middle, by which the renderer sorts it. */
function boundsOf(link: Link): Sphere {
  const { geometry } = link.shown.source as Mesh;
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const { center } = geometry.boundingSphere!;
  sphere.copy(link.member.bounds()).applyMatrix4(inverseOf(link));
  return sphere.set(center, sphere.radius + sphere.center.distanceTo(center));
}

for (const { prototype } of [RigidPart, SkinnedPart]) {
  Object.defineProperties(prototype, {
    matrixWorld: computed(({ member, shown, world }) => member.modelMatrix(shown.joint, world).premultiply(member.object.matrixWorld), new Matrix4()),
    // The renderer only asks `intersectsFrustum` of a culled mesh, and that is where a batched one steps aside.
    frustumCulled: computed(() => true, true, (link, value) => (link.isCulled = value)),
  });
  Object.assign(prototype, {
    intersectsFrustum(this: Part, frustum: Frustum): boolean {
      const { stage, member } = this.link;
      return !stage.draws(this) && member.player >= 0 && (!this.link.isCulled || frustum.intersectsSphere(member.worldBounds()));
    },
    add(this: Part, ...objects: Object3D[]): Part {
      if (this.parent instanceof Parts) this.parent.hasGuests = true;
      return Mesh.prototype.add.apply(this, objects) as Part;
    },
  });
}

Object.defineProperties(SkinnedPart.prototype, {
  // The skinning matrices are in model space.
  bindMatrixInverse: computed(inverseOf, new Matrix4()),
  boundingSphere: computed(boundsOf, new Sphere()),
});

/** A character's copy of a mesh. `skeletons` has those of its other parts. */
export function makePart(member: Member, shown: Shown, stage: Stage, skeletons: Map<Skeleton, PosedSkeleton>): Part {
  const source = shown.source as Mesh, mesh = (isSkinned(source) ? new SkinnedPart(source.geometry, source.material) : new RigidPart(source.geometry, source.material)) as Mesh;
  const { customDepthMaterial, customDistanceMaterial, frustumCulled } = source;
  mesh.copy(source, false);
  if (isSkinned(source) && isSkinned(mesh)) {
    if (!skeletons.has(source.skeleton)) skeletons.set(source.skeleton, new PosedSkeleton(member, shown.firstBone, source.skeleton));
    Object.assign(mesh, { skeleton: skeletons.get(source.skeleton), boundingBox: null });
  }
  for (const hook of ["onBeforeRender", "onAfterRender", "onBeforeShadow", "onAfterShadow"] as const) {
    if (source[hook] !== mesh[hook]) Object.assign(mesh, { [hook]: source[hook] });
  }
  const link: Link = { member, shown, stage, isCulled: frustumCulled, batch: undefined, batchedAt: -1, world: new Matrix4() };
  return Object.assign(mesh, { link, customDepthMaterial, customDistanceMaterial, visible: shown.isVisible, matrixAutoUpdate: false, matrixWorldAutoUpdate: false });
}
