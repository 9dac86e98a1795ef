// Reading three.js's clips as channels.
import { AdditiveAnimationBlendMode, type AnimationClip, InterpolateDiscrete, InterpolateLinear, type KeyframeTrack, type Mesh, type Object3D, PropertyBinding, type SkinnedMesh } from "three";
import { refuse } from "../errors.js";
import { type Model, morphWeights } from "./model.js";
import type { Description } from "./wasm.js";

/** In the order of Rust's properties. */
const PROPERTIES = ["position", "quaternion", "scale", "morphTargetInfluences"];
const ROTATION = 1;
export const MORPHS = 3;

export interface ClipData {
  clip: AnimationClip;
  /** Whether three.js has already made it additive. */
  holdsDifferences: boolean;
  /** For each joint and property, 1 if the clip has a track for it. */
  drives: Float32Array;
  /** Its channels, as `rig_add_clip` reads them. */
  description: Description;
}

export function cannotPlay(clip: AnimationClip, track: KeyframeTrack, reason: string): RangeError {
  return new RangeError(`Track "${track.name}" of clip "${clip.name}" cannot be played: ${reason}.`);
}

function interpolationOf(track: KeyframeTrack): number {
  // GLTFLoader marks its splines like this.
  const { createInterpolant } = track as { createInterpolant?: { isInterpolantFactoryMethodGLTFCubicSpline?: boolean } };
  if (createInterpolant?.isInterpolantFactoryMethodGLTFCubicSpline) return 2;
  return ([InterpolateDiscrete, InterpolateLinear] as number[]).indexOf(track.getInterpolation());
}

/** A track's joint and property, or the reason why it has none. */
function targetOf(model: Model, track: KeyframeTrack): [number, number] | string {
  const { nodeName, objectName, objectIndex, propertyName, propertyIndex } = PropertyBinding.parseTrackName(track.name);
  let node = PropertyBinding.findNode(model.root, nodeName) as Object3D | undefined;
  if (objectName === "bones") {
    const bones = (node as SkinnedMesh | undefined)?.skeleton?.bones;
    node = bones?.find((bone) => bone.name === objectIndex) ?? bones?.[Number(objectIndex)];
  }
  const joint = node && model.jointOf.get(node), property = PROPERTIES.indexOf(propertyName);
  if (!node || joint === undefined) return "the model has no such object";
  if (property < 0 || (objectName && objectName !== "bones")) return `only ${PROPERTIES.join(", ")} can be animated`;
  if ((property === ROTATION) !== (track.ValueTypeName === "quaternion")) return `it holds the wrong kind of value, ${track.ValueTypeName}`;
  if (property === MORPHS && morphWeights(node).length === 0) return "its object has no morph targets";
  if (propertyIndex === undefined) return [joint, property];
  if (property !== MORPHS) return "it animates a single component";
  const target = (node as Mesh).morphTargetDictionary?.[propertyIndex] ?? Number(propertyIndex);
  return target in morphWeights(node) ? [joint, PROPERTIES.length + target] : "its object has no such morph target";
}

export function readClip(model: Model, clip: AnimationClip, name: string): ClipData {
  if (!Array.isArray(clip?.tracks)) refuse(TypeError, name, "an AnimationClip", clip);
  if (!(clip.duration >= 0 && clip.duration < Infinity)) refuse(RangeError, `${name}.duration`, "a finite number from 0", clip.duration);
  const drives = new Float32Array(4 * model.nodes.length), description: Description = [];
  for (const track of clip.tracks) {
    const target = targetOf(model, track), interpolation = interpolationOf(track);
    if (typeof target === "string") throw cannotPlay(clip, track, target);
    if (interpolation < 0) throw cannotPlay(clip, track, "its interpolation is not discrete, linear or glTF's cubic spline");
    const [joint, property] = target;
    drives[4 * joint + Math.min(property, MORPHS)] = 1;
    description.push(joint, property, interpolation, track.times.length, track.times, track.values.length, track.values);
  }
  return { clip, holdsDifferences: clip.blendMode === AdditiveAnimationBlendMode, drives, description };
}
