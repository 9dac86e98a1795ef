// A generated walker, with a skinned body, a rigid hat and two clips.
import { AnimationClip, Bone, BufferAttribute, type BufferGeometry, CapsuleGeometry, ConeGeometry, Group, Mesh, MeshStandardMaterial, type Object3D, QuaternionKeyframeTrack, Skeleton, SkinnedMesh, VectorKeyframeTrack } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

export interface Model {
  scene: Object3D;
  animations: AnimationClip[];
}

/** A bone's name, its parent's, its place there, its flesh's length (up if positive) and radius, and its swing. */
type Limb = [name: string, parent: string, place: [number, number, number], length: number, radius: number, swing: (phase: number) => number];

const sway = (phase: number): number => 0.06 + 0.05 * Math.sin(2 * phase);

function sideLimbs(side: string, x: number): Limb[] {
  const at = (phase: number): number => phase + (x > 0 ? Math.PI : 0);
  return [
    [`thigh${side}`, "hips", [0.11 * x, 0, 0], -0.42, 0.085, (phase) => Math.sin(at(phase)) - 0.2],
    [`shin${side}`, `thigh${side}`, [0, -0.42, 0], -0.42, 0.065, (phase) => 0.8 - 0.8 * Math.cos(at(phase) - 0.6)],
    [`foot${side}`, `shin${side}`, [0, -0.42, 0.03], -0.02, 0.075, (phase) => 0.4 * Math.sin(at(phase))],
    [`shoulder${side}`, "chest", [0.17 * x, 0.17, 0], -0.02, 0.08, sway],
    [`arm${side}`, `shoulder${side}`, [0.08 * x, 0, 0], -0.28, 0.055, (phase) => -Math.sin(at(phase))],
    [`forearm${side}`, `arm${side}`, [0, -0.28, 0], -0.25, 0.048, (phase) => -1.1 - 0.4 * Math.sin(at(phase))],
    [`hand${side}`, `forearm${side}`, [0, -0.27, 0], -0.04, 0.055, sway],
  ];
}

const LIMBS: Limb[] = [
  ["hips", "", [0, 0.94, 0], 0.05, 0.16, sway],
  ["spine", "hips", [0, 0.12, 0], 0.12, 0.15, sway],
  ["chest", "spine", [0, 0.16, 0], 0.1, 0.17, sway],
  ["neck", "chest", [0, 0.24, 0], 0.05, 0.05, (phase) => -sway(phase)],
  ["head", "neck", [0, 0.16, 0], 0.04, 0.125, (phase) => -sway(phase)],
  ...sideLimbs("Left", 1),
  ...sideLimbs("Right", -1),
];

function gait(name: string, seconds: number, stride: number): AnimationClip {
  const shares = Array.from({ length: 25 }, (_, key) => key / 24), times = shares.map((share) => share * seconds);
  const values = (key: (phase: number) => number[]): number[] => shares.flatMap((share) => key(2 * Math.PI * share));
  const aboutX = (angle: number): number[] => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];
  return new AnimationClip(name, seconds, [
    new VectorKeyframeTrack("hips.position", times, values((phase) => [0, 0.92 + 0.05 * stride * Math.cos(2 * phase), 0])),
    ...LIMBS.map(([bone, , , , , swing]) => new QuaternionKeyframeTrack(`${bone}.quaternion`, times, values((phase) => aboutX(stride * swing(phase))))),
  ]);
}

export function makeCreature(): Model {
  const scene = new Group(), bones: Bone[] = [];
  for (const [name, parent, place] of LIMBS) {
    const bone = Object.assign(new Bone(), { name });
    bone.position.set(...place);
    (bones.find((other) => other.name === parent) ?? scene).add(bone);
    bones.push(bone);
  }
  scene.updateMatrixWorld();
  const flesh = LIMBS.map(([, , , length, radius], index): BufferGeometry => {
    const shape = new CapsuleGeometry(radius, Math.abs(length), 1, 6).translate(0, length / 2, 0).applyMatrix4(bones[index].matrixWorld);
    const each = (first: number): number[] => Array.from({ length: 4 * shape.attributes.position.count }, (_, place) => (place % 4 ? 0 : first));
    return shape.setAttribute("skinIndex", new BufferAttribute(new Uint16Array(each(index)), 4)).setAttribute("skinWeight", new BufferAttribute(new Float32Array(each(1)), 4));
  });
  const body = Object.assign(new SkinnedMesh(mergeGeometries(flesh), new MeshStandardMaterial({ color: 0x4fd1c5 })), { name: "body" });
  scene.add(body);
  body.bind(new Skeleton(bones));
  const hat = Object.assign(new Mesh(new ConeGeometry(0.16, 0.22, 8), new MeshStandardMaterial({ color: 0xffa45c })), { name: "hat" });
  hat.position.y = 0.22;
  bones[4].add(hat);
  return { scene, animations: [gait("Walk", 1.1, 0.5), gait("Run", 0.65, 0.95)] };
}
