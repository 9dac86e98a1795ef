import type { AnimationClip, Mesh, Object3D, Skeleton } from "three";
import { refuse } from "../errors.js";
import { checkFinite } from "./action.js";
import { Character } from "./character.js";
import { MORPHS } from "./clips.js";
import { Member } from "./member.js";
import { Model, type Shown, isPart, isSkinned, morphWeights } from "./model.js";
import { Parts, type PosedSkeleton, makePart } from "./parts.js";
import { Rig } from "./rig.js";
import { Stage } from "./stage.js";
import { floats } from "./wasm.js";

/**
 * Any number of characters that share one model and its clips, with `AnimationMixer`'s poses.
 *
 * Their bones are not objects in the scene. One WebAssembly call poses them all, and like meshes are drawn
 * as instances.
 */
export class Crowd {
  readonly #rig: Rig;
  readonly #stage: Stage;
  /** In the order of their players. */
  readonly #members: Member[] = [];
  readonly #memberOf = new Map<Character, Member>();
  /** What some clip morphs, and for each member its copies' weights. */
  readonly #morphing: Shown[];
  readonly #morphs: number[][][] = [];
  #isDisposed = false;

  /**
   * A crowd of none yet. `model`'s transforms now are the rest pose. It is not changed, and need not be in a scene.
   *
   * @throws RangeError that names any track or interpolation that it cannot play, or if memory runs out.
   */
  constructor(model: Object3D, animations: readonly AnimationClip[]) {
    if (!model?.isObject3D) refuse(TypeError, "model", "an Object3D, such as gltf.scene", model);
    if (!Array.isArray(animations)) refuse(TypeError, "animations", "an array of AnimationClips", animations);
    const rig = (this.#rig = new Rig(new Model(model), animations));
    this.#stage = new Stage(rig, this.#members);
    this.#morphing = rig.model.shown.filter(({ joint }) => rig.driven[4 * joint + MORPHS]);
  }

  /** How many characters it has. */
  get size(): number {
    return this.#members.length;
  }

  /**
   * A new character, at rest. Its meshes share the model's geometries and materials.
   *
   * @throws RangeError if memory runs out.
   */
  add(): Character {
    this.#checkLive();
    const member = new Member(this.#rig), character = new Character(member), parts = new Parts(member.object);
    const skeletons = new Map<Skeleton, PosedSkeleton>(), morphs: number[][] = [];
    this.#members.push(member);
    this.#morphs.push(morphs);
    this.#memberOf.set(character, member);
    member.object.add(parts);
    for (const shown of this.#rig.model.shown) {
      let copy: Object3D;
      if (isPart(shown.source)) {
        parts.add((copy = member.parts[member.parts.push(makePart(member, shown, this.#stage, skeletons)) - 1]));
      } else {
        copy = Object.assign(shown.source.clone(false), { visible: shown.isVisible, matrixAutoUpdate: false });
        copy.matrix.identity();
        character.holder(shown.joint).add(copy);
      }
      if (this.#morphing.includes(shown)) morphs.push(morphWeights(copy));
    }
    return character;
  }

  /** Takes a character out of the crowd and its scene, and gives back what it held. A second call does nothing. */
  remove(character: Character): void {
    if (!(character instanceof Character)) refuse(TypeError, "character", "one from Crowd.add", character);
    const member = this.#memberOf.get(character);
    if (!member) return;
    const { player } = member, last = this.#members.pop()!, lastMorphs = this.#morphs.pop()!;
    this.#rig.remove(player);
    if (last !== member) [this.#members[player], this.#morphs[player], last.player] = [last, lastMorphs, player];
    member.player = -1;
    this.#memberOf.delete(character);
    for (const part of member.parts as Mesh[]) if (isSkinned(part)) part.skeleton.dispose();
    member.object.removeFromParent().clear();
  }

  /** Moves every character on by `seconds`, and poses it. Call it once a frame. */
  update(seconds: number): void {
    this.#checkLive();
    this.#rig.update(0, checkFinite("seconds", seconds));
    if (this.#morphing.length > 0) this.#copyMorphWeights();
    this.#stage.follow();
  }

  /** Removes every character, and gives back all memory but the model's own. A second call does nothing. */
  dispose(): void {
    if (this.#isDisposed) return;
    for (const character of this.#memberOf.keys()) this.remove(character);
    this.#stage.removeFromParent().dispose();
    this.#rig.free();
    this.#isDisposed = true;
  }

  #copyMorphWeights(): void {
    const numbers = floats(), { weights, model } = this.#rig;
    for (let player = 0; player < this.#morphs.length; player++) {
      for (let index = 0; index < this.#morphing.length; index++) {
        const influences = this.#morphs[player][index], start = weights + player * model.weightCount + this.#morphing[index].firstWeight;
        for (let target = 0; target < influences.length; target++) influences[target] = numbers[start + target];
      }
    }
  }

  #checkLive(): void {
    if (this.#isDisposed) throw new TypeError("This Crowd has been disposed.");
  }
}
