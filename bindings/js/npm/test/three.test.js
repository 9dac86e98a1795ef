// The three.js adapter against AnimationMixer.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, bundle, fox } from "../scripts/shared.js";

const file = join(built, "../three-test.mjs");
writeFileSync(file, await bundle(`
  export * as THREE from "three";
  export { clone } from "three/addons/utils/SkeletonUtils.js";
  export * from "slerp/three";
  export * from "./demo/exact.ts";
  export * from "./demo/pairs.ts";
  export * from "./test/fox.js";
`));
const { RotationPlayer, THREE, clone, degrees, loadModel, randomPairs, withoutRotations } = await import(pathToFileURL(file));

function nodes(root) {
  const all = [];
  root.traverse((node) => all.push(node));
  return all;
}

/** Plays `clip` on copies of `model` both ways, and compares every node in every frame. */
function assertSamePoses(model, clip) {
  const player = new RotationPlayer(clip);
  const settings = [{}, { time: 0.31, timeScale: 1.7 }, { time: 0.2, timeScale: -0.9 }, { loop: false, timeScale: 3 }];
  const pairs = settings.map(({ time = 0, timeScale = 1, loop = true }) => {
    const [ours, theirs] = [clone(model), clone(model)];
    player.add(ours, { time, timeScale, loop });
    const mixers = [[ours, withoutRotations(clip)], [theirs, clip]].map(([root, played]) => {
      const mixer = new THREE.AnimationMixer(root);
      Object.assign(mixer.clipAction(played).play(), { time, timeScale, clampWhenFinished: true, loop: loop ? THREE.LoopRepeat : THREE.LoopOnce });
      return mixer;
    });
    return { ours: nodes(ours), theirs: nodes(theirs), mixers };
  });
  for (let frame = 0; frame < 300; frame++) {
    player.update(0.0163);
    for (const { ours, theirs, mixers } of pairs) {
      for (const mixer of mixers) mixer.update(0.0163);
      ours.forEach((node, index) => {
        // Our own bound, plus a little for the lerp that three.js uses on close keys.
        const error = degrees(node.quaternion.toArray(), theirs[index].quaternion.toArray());
        assert.ok(error < 5e-4, `${node.name} is ${error}° away in frame ${frame}`);
        assert.deepEqual(node.position, theirs[index].position);
      });
    }
  }
  player.free();
}

test("generated linear and stepped tracks", () => {
  const model = new THREE.Group(), { from, to } = randomPairs(3);
  model.add(...["arm", "leg"].map((name) => Object.assign(new THREE.Object3D(), { name })));
  assertSamePoses(model, new THREE.AnimationClip("wave", 1.5, [
    new THREE.QuaternionKeyframeTrack("arm.quaternion", [0.1, 0.5, 1.2], from),
    new THREE.VectorKeyframeTrack("arm.position", [0, 1], [0, 0, 0, 1, 2, 3]),
    new THREE.QuaternionKeyframeTrack("leg.quaternion", [0, 0.7, 1], to, THREE.InterpolateDiscrete),
  ]));
});

test("a removed skeleton keeps its pose", () => {
  const player = new RotationPlayer(new THREE.AnimationClip("turn", 1, [new THREE.QuaternionKeyframeTrack(".quaternion", [0, 1], randomPairs(2).from)]));
  const [kept, removed] = [0, 1].map(() => player.add(new THREE.Object3D()));
  player.update(0.25);
  const pose = removed.root.quaternion.toArray();
  player.remove(removed);
  player.update(0.25);
  assert.deepEqual(removed.root.quaternion.toArray(), pose);
  assert.notDeepEqual(kept.root.quaternion.toArray(), pose);
});

test("a wrong clip or loop is named", () => {
  const player = new RotationPlayer(new THREE.AnimationClip("still", 1, []));
  assert.throws(() => player.add(new THREE.Object3D(), { loop: THREE.LoopOnce }), /loop must be true or false, but it is 2200/);
  assert.throws(() => withoutRotations(undefined), /clip must be an AnimationClip/);
});

test("the Fox's three clips", { skip: !fox && "Fox.glb is not here" }, async () => {
  const { scene, animations } = await loadModel(readFileSync(fox));
  assert.equal(animations.length, 3);
  for (const clip of animations) assertSamePoses(scene, clip);
});
