// The same crowd, played by three.js or by us, for the demo, the tests and the benchmarks.
import { Crowd } from "slerp/three";
import { AnimationMixer, type Object3D, type SkinnedMesh } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import type { Model } from "./creature.js";

export interface Troupe {
  /** One for each character, to place and to add to a scene. */
  objects: Object3D[];
  /** Moves everyone on. */
  update(seconds: number): void;
  /** Fades one character to the clip with this number, from a point of its own. */
  crossFade(character: number, clip: number, seconds: number): void;
  dispose(): void;
}

const startOf = ({ animations }: Model, character: number, clip: number): number => (character * 0.618) % (animations[clip].duration || 1);

export function withMixers(model: Model, count: number): Troupe {
  const objects = Array.from({ length: count }, () => clone(model.scene)), mixers = objects.map((object) => new AnimationMixer(object));
  const start = (character: number, clip: number) => Object.assign(mixers[character].clipAction(model.animations[clip]).reset().play(), { time: startOf(model, character, clip) });
  const actions = objects.map((_, character) => start(character, 0));
  return {
    objects,
    update(seconds) {
      for (let character = 0; character < count; character++) mixers[character].update(seconds);
    },
    crossFade(character, clip, seconds) {
      actions[character].crossFadeTo((actions[character] = start(character, clip)), seconds, false);
    },
    dispose() {
      for (const object of objects) object.removeFromParent().traverse((node) => (node as SkinnedMesh).skeleton?.dispose());
    },
  };
}

export function withCrowd(model: Model, count: number): Troupe {
  const crowd = new Crowd(model.scene, model.animations), characters = Array.from({ length: count }, () => crowd.add());
  characters.forEach((character, index) => character.play(model.animations[0], { time: startOf(model, index, 0) }));
  return {
    objects: characters.map(({ object }) => object),
    update: (seconds) => crowd.update(seconds),
    crossFade: (character, clip, seconds) => characters[character].crossFadeTo(model.animations[clip], seconds, { time: startOf(model, character, clip) }),
    dispose: () => crowd.dispose(),
  };
}
