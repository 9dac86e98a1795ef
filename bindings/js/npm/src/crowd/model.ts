// Reading a three.js model as joints, bones and parts.
import { type Bone, DetachedBindMode, type InstancedMesh, Matrix4, type Mesh, type Object3D, Quaternion, type Skeleton, type SkinnedMesh, Vector3 } from "three";
import type { Description } from "./wasm.js";

/** Something that each character gets a copy of: a mesh, or a light, a camera or the like. */
export interface Shown {
  source: Object3D;
  joint: number;
  /** Whether it and all above it are visible. */
  isVisible: boolean;
  /** For a skinned mesh, where its bones start among a character's. */
  firstBone: number;
  /** Where its morph weights start among a character's. */
  firstWeight: number;
}

export const morphWeights = (node: Object3D): number[] => (node as Mesh).morphTargetInfluences ?? [];
export const isSkinned = (node: Object3D): node is SkinnedMesh => (node as SkinnedMesh).isSkinnedMesh === true;
/** Whether it is a mesh that is drawn once. */
export const isPart = (node: Object3D): node is Mesh => (node as Mesh).isMesh === true && !(node as InstancedMesh).isInstancedMesh && !("isBatchedMesh" in node);

function restOf(node: Object3D): number[] {
  const [position, quaternion, scale] = [node.position.clone(), new Quaternion().copy(node.quaternion), node.scale.clone()];
  if (!node.matrixAutoUpdate) node.matrix.decompose(position, quaternion, scale);
  const numbers = [...position, ...quaternion, ...scale];
  if (!(numbers.map(Math.fround).every(Number.isFinite) && quaternion.lengthSq() > 0)) throw new RangeError(`"${node.name}" has a transform that is not finite, or a zero rotation.`);
  if (node.pivot) throw new RangeError(`"${node.name}" has a pivot, which a Crowd cannot play.`);
  return numbers;
}

export class Model {
  /** Every object is a joint. Parents come first. */
  readonly nodes: Object3D[] = [];
  /** Each joint's parent, or −1. */
  readonly parents: number[] = [];
  readonly jointOf = new Map<Object3D, number>();
  readonly shown: Shown[] = [];
  /** For each joint, how far from it a vertex that it moves can be, or −1 if it moves none. */
  readonly reach: Float64Array;
  /** The joints and then the bones, as `rig_new` reads them. */
  readonly description: Description = [];
  boneCount = 0;
  weightCount = 0;
  readonly #jointNamed = new Map<string, number>();

  constructor(readonly root: Object3D) {
    root.traverse((node) => this.jointOf.set(node, this.nodes.push(node) - 1));
    this.reach = new Float64Array(this.nodes.length).fill(-1);
    const firstBones = new Map<Skeleton, number>(), bones: Description = [], visible: boolean[] = [];
    for (const [joint, node] of this.nodes.entries()) {
      const parent = joint ? this.jointOf.get(node.parent!)! : -1, weights = morphWeights(node);
      this.parents.push(parent);
      this.description.push(parent + 1, restOf(node), weights.length, weights);
      if (node.name && !this.#jointNamed.has(node.name)) this.#jointNamed.set(node.name, joint);
      visible[joint] = node.visible && visible[parent] !== false;
      if (isSkinned(node) && !firstBones.has(node.skeleton)) {
        firstBones.set(node.skeleton, this.boneCount);
        node.skeleton.bones.forEach((bone, index) => bones.push(this.#jointOfBone(node, bone), node.skeleton.boneInverses[index].elements));
        this.boneCount += node.skeleton.bones.length;
      }
      if ("isLOD" in node || "isSkeletonHelper" in node) throw new RangeError(`"${node.name}" is a ${node.type}, which a Crowd cannot copy; take it out of the model.`);
      if (isPart(node)) this.#measure(node, joint);
      if (!["Object3D", "Group", "Bone", "Scene"].includes(node.type)) {
        const firstBone = isSkinned(node) ? firstBones.get(node.skeleton)! : 0;
        this.shown.push({ source: node, joint, isVisible: visible[joint], firstBone, firstWeight: this.weightCount });
      }
      this.weightCount += weights.length;
    }
    for (const item of bones) this.description.push(item);
  }

  /** @throws RangeError that lists the names, if no joint has this one. */
  joint(name: string): number {
    const joint = this.#jointNamed.get(name);
    if (joint === undefined) throw new RangeError(`There is no joint called "${name}"; the names are ${[...this.#jointNamed.keys()].join(", ")}.`);
    return joint;
  }

  #jointOfBone(mesh: SkinnedMesh, bone: Bone): number {
    const joint = this.jointOf.get(bone);
    if (joint === undefined) throw new RangeError(`"${mesh.name}" has a bone outside the model; pass an object that holds both.`);
    return joint;
  }

  /** Widens the reach of the joints that move `mesh`, for morph weights from −1 to 1. */
  #measure(mesh: Mesh, joint: number): void {
    const { attributes: { position, skinIndex, skinWeight }, morphAttributes, morphTargetsRelative } = mesh.geometry;
    if (isSkinned(mesh) && mesh.bindMode === DetachedBindMode) throw new RangeError(`"${mesh.name}" has a detached bind mode, which a Crowd cannot play.`);
    const movers = isSkinned(mesh)
      ? mesh.skeleton.bones.map((bone, index) => ({ joint: this.jointOf.get(bone)!, matrix: mesh.skeleton.boneInverses[index].clone().multiply(mesh.bindMatrix) }))
      : [{ joint, matrix: new Matrix4() }];
    const stretches = movers.map(({ matrix }) => matrix.getMaxScaleOnAxis()), [vertex, moved] = [new Vector3(), new Vector3()];
    for (let index = 0; index < (position?.count ?? 0); index++) {
      vertex.fromBufferAttribute(position, index);
      let morphed = 0;
      for (const target of morphAttributes.position ?? []) {
        moved.fromBufferAttribute(target, index);
        morphed += morphTargetsRelative ? moved.length() : moved.distanceTo(vertex);
      }
      for (let influence = 0; influence < (isSkinned(mesh) ? 4 : 1); influence++) {
        const bone = isSkinned(mesh) ? skinIndex.getComponent(index, influence) : 0, mover = movers[bone];
        if (!mover || (isSkinned(mesh) && skinWeight.getComponent(index, influence) === 0)) continue;
        this.reach[mover.joint] = Math.max(this.reach[mover.joint], moved.copy(vertex).applyMatrix4(mover.matrix).length() + morphed * stretches[bone]);
      }
    }
  }
}
