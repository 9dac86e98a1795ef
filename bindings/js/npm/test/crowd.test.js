// Crowd against AnimationMixer, without a renderer.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { built, bundle, realFile } from "../scripts/shared.js";

const file = join(built, "../crowd-test.mjs");
writeFileSync(file, await bundle(`
  export * as THREE from "three";
  export { clone } from "three/addons/utils/SkeletonUtils.js";
  export * from "slerp/three";
  export * from "./demo/creature.ts";
  export * from "./test/models.js";
`));
const { Crowd, THREE, clone, loadModel, makeCreature } = await import(pathToFileURL(file));
const { LoopOnce, LoopPingPong, Matrix4, Vector3 } = THREE;

/** Every interpolation, morph targets, mirrors, rigid meshes, and clips that have different tracks. */
function jumble() {
  const path = join(built, "../jumble.glb");
  execFileSync(process.env.SLERP_POSES, ["generate", path]);
  return loadModel(readFileSync(path));
}

function all(root, wanted) {
  const found = [];
  root.traverse((node) => wanted(node) && found.push(node));
  return found;
}

/** One character played both ways, from the same odd place. */
function pair({ scene, animations }, crowd = new Crowd(scene, animations)) {
  const ours = crowd.add(), theirs = new THREE.Group().add(clone(scene)), mixer = new THREE.AnimationMixer(theirs.children[0]);
  const size = Math.max(1, new THREE.Box3().setFromObject(scene).getSize(new Vector3()).length());
  for (const object of [ours.object, theirs]) object.rotateY(1).translateX(2).scale.set(1, 1.2, 0.9);
  const [named, theirMeshes] = [all(theirs, (node) => node.name), all(theirs, (node) => node.isMesh)], ourMeshes = all(ours.object, (node) => node.isMesh);
  assert.equal(ourMeshes.length, theirMeshes.length);
  const close = (got, want, label) => got.forEach((value, index) => assert.ok(Math.abs(value - want[index]) <= 1e-4 * size, `${label}: ${got} is not ${want}`));
  return {
    ours,
    mixer,
    play(clip, { time = 0, timeScale = 1, loop = THREE.LoopRepeat, weight = 1 } = {}, played = animations[clip]) {
      return Object.assign(mixer.clipAction(played).play(), { time, timeScale, loop, weight, clampWhenFinished: true });
    },
    step(seconds, label) {
      crowd.update(seconds);
      mixer.update(seconds);
      for (const object of [ours.object, theirs]) object.updateMatrixWorld();
      for (const node of named) close(ours.jointMatrix(node.name, new Matrix4()).elements, theirs.getObjectByName(node.name).matrixWorld.elements, `${label}, ${node.name}`);
      for (const [index, mesh] of theirMeshes.entries()) {
        const last = mesh.geometry.attributes.position.count - 1, vertex = (of, at) => of.getVertexPosition(at, new Vector3()).applyMatrix4(of.matrixWorld);
        for (const at of [0, last >> 1, last]) close(vertex(ourMeshes[index], at).toArray(), vertex(mesh, at).toArray(), `${label}, a vertex of ${mesh.name}`);
        close(ourMeshes[index].morphTargetInfluences ?? [], mesh.morphTargetInfluences, `${label}, the weights of ${mesh.name}`);
      }
    },
  };
}

function playsEachWay(model, clips = model.animations.keys()) {
  for (const clip of clips) {
    const { duration, name } = model.animations[clip], crowd = () => new Crowd(model.scene, [model.animations[clip]]);
    for (const options of [
      {},
      { time: 0.3 * duration, timeScale: -1.7 },
      { loop: LoopOnce, timeScale: 2 },
      { loop: LoopOnce, time: duration, timeScale: -2 },
      { loop: LoopPingPong, timeScale: 3 },
      { loop: LoopPingPong, timeScale: -3 },
      { time: duration, timeScale: 0 },
    ]) {
      const both = pair(model, crowd());
      both.ours.play(name, options);
      both.play(clip, options);
      for (let frame = 0; frame < 12; frame++) both.step(0.0937 * duration, `${name} ${JSON.stringify(options)}, frame ${frame}`);
    }
  }
}

function crossfades(model, [from, to]) {
  const both = pair(model), clip = (name) => model.animations.findIndex((each) => each.name === name);
  both.ours.play(from);
  const first = both.play(clip(from));
  both.step(0.1, "before");
  const action = both.ours.crossFadeTo(to, 0.15, { time: 0.05 });
  first.crossFadeTo(both.play(clip(to), { time: 0.05 }), 0.15, false);
  for (let frame = 0; frame < 15; frame++) both.step(1 / 60, `frame ${frame}`);
  assert.deepEqual([both.ours.action(from), both.ours.action(to), action.weight], [undefined, action, 1]);
}

test("every way of playing a generated file", async () => playsEachWay(await jumble()));
test("a crossfade", () => crossfades(makeCreature(), ["Walk", "Run"]));

test("a clip whose duration is not its last key's, and tracks that name things in other ways", async () => {
  const model = await jumble(), mesh = all(model.scene, (node) => node.morphTargetInfluences?.length > 1)[0];
  model.animations[0].duration *= 0.6;
  model.animations[1] = new THREE.AnimationClip("others", 3, [
    new THREE.NumberKeyframeTrack(`${mesh.name}.morphTargetInfluences[1]`, [0, 2], [0, 1]),
    new THREE.VectorKeyframeTrack(".position", [0, 2], [0, 0, 0, 1, 2, 3]),
  ]);
  playsEachWay(model);
});

test("weights, where clips have different tracks, and additive clips", async () => {
  const model = await jumble(), difference = THREE.AnimationUtils.makeClipAdditive(makeCreature().animations[1]);
  for (const weights of [[0.3, 0], [0.2, 0.5], [1, 1], [2, 0.7]]) {
    const both = pair(model);
    weights.forEach((weight, clip) => both.ours.play(model.animations[clip], { weight }) && both.play(clip, { weight }));
    both.step(0.61, `${weights}`);
  }
  const creature = makeCreature();
  creature.animations.push(Object.assign(difference, { name: "Difference" }));
  for (const [name, options] of [["Difference", {}], ["Run", { additive: true }]]) {
    const both = pair(creature);
    both.ours.play("Walk", { weight: 0.8 });
    both.play(0, { weight: 0.8 });
    both.ours.play(name, { ...options, weight: 0.6 });
    both.play(2, { weight: 0.6 });
    for (let frame = 0; frame < 20; frame++) both.step(0.05, name);
  }
});

test("a mask covers its joints, and leaves the rest", () => {
  const model = makeCreature(), [walk, run] = model.animations, isArm = (track) => /^(arm|forearm|hand)Left/.test(track.name);
  for (const mask of ["armLeft", ["armLeft"], { shoulderLeft: 0, armLeft: 1 }]) {
    const both = pair(model);
    both.ours.play("Walk");
    both.ours.crossFadeTo("Run", 0, { mask });
    both.play(0, {}, new THREE.AnimationClip("body", walk.duration, walk.tracks.filter((track) => !isArm(track))));
    both.play(1, {}, new THREE.AnimationClip("arm", run.duration, run.tracks.filter(isArm)));
    both.step(0.2, "masked");
  }
});

for (const [name, gaits, clips] of [["Fox.glb", ["Walk", "Survey"]], ["Fox-i16.glb"], ["Knight.glb", ["Walking_A", "Running_A"], [0, 9, 33, 72]]]) {
  test(name, { skip: !realFile(name) && "that file is not here" }, async () => {
    const model = await loadModel(readFileSync(realFile(name)));
    playsEachWay(model, clips);
    if (gaits) crossfades(model, gaits);
  });
}

test("rays, boxes, attached objects and lights follow the pose", () => {
  const model = makeCreature();
  model.scene.getObjectByName("handLeft").add(Object.assign(new THREE.PointLight(), { name: "torch" }).translateX(0.5));
  const both = pair(model), theirs = both.mixer.getRoot(), hits = [0, 0];
  const [scene, held] = [new THREE.Scene().add(both.ours.object), both.ours.attach("handRight", new THREE.Object3D().translateY(1))];
  const feather = new THREE.Object3D().translateY(1);
  scene.getObjectByName("hat").add(feather);
  both.ours.play("Run");
  both.play(1);
  for (let frame = 0; frame < 5; frame++) {
    both.step(0.13, "running");
    const at = (object, ...offset) => new Vector3(...offset).applyMatrix4(object.matrixWorld);
    for (const [object, name, y] of [[held, "handRight", 1], [feather, "hat", 1], [scene.getObjectByName("torch"), "torch", 0]]) {
      assert.ok(at(object, 0, 0, 0).distanceTo(at(theirs.getObjectByName(name), 0, y, 0)) < 1e-4, name);
    }
    const [got, want] = [scene, theirs].map((root) => new THREE.Box3().setFromObject(root, true));
    assert.ok(got.min.distanceTo(want.min) + got.max.distanceTo(want.max) < 1e-4);
    theirs.getObjectByName("body").computeBoundingSphere();
    for (let ray = 0; ray < 200; ray++) {
      const raycaster = new THREE.Raycaster(new Vector3(9, (ray % 20) * 0.125, -2.2 + ray / 200), new Vector3(-1, 0, 0));
      const [hit, wanted] = [scene, theirs].map((root) => raycaster.intersectObject(root)[0]);
      assert.equal(hit?.object.name, wanted?.object.name);
      assert.ok(!hit || hit.point.distanceTo(wanted.point) < 1e-3);
      hits[+Boolean(hit)]++;
    }
  }
  assert.ok(Math.min(...hits) > 50, `${hits}`);
});

test("characters keep their own state as others come and go", () => {
  const model = makeCreature(), crowd = new Crowd(model.scene, model.animations), gone = Array.from({ length: 3 }, () => crowd.add());
  const both = pair(model, crowd), action = both.ours.play("Run", { loop: LoopOnce }), stale = gone[0].play("Walk");
  both.play(1, { loop: LoopOnce });
  both.step(0.3, "first");
  const head = () => both.ours.jointMatrix("head", new Matrix4()), before = head();
  for (const character of [...gone, gone[0]]) crowd.remove(character);
  for (let count = 0; count < 100; count++) crowd.add();
  stale.time = 0.1;
  assert.deepEqual([head(), crowd.size, stale.stopped, action.time, action.finished], [before, 101, true, 0.3, false]);
  both.step(1, "later");
  assert.ok(action.finished);
  assert.throws(() => gone[0].play("Walk"), /has been removed/);
  crowd.dispose();
  assert.throws(() => crowd.update(0.1), /has been disposed/);
  assert.ok(action.stopped);
});

test("what cannot be played is named", () => {
  const { scene, animations } = makeCreature(), { NumberKeyframeTrack: Numbers, VectorKeyframeTrack: Vectors } = THREE, six = [0, 0, 0, 1, 1, 1];
  for (const [track, reason] of [
    [new Vectors("hips.scale", [0, 1], six, THREE.InterpolateSmooth), "its interpolation is not"],
    [new Numbers("body.material.opacity", [0, 1], [0, 1]), "only position, quaternion"],
    [new THREE.BooleanKeyframeTrack("hat.visible", [0], [true]), "only position, quaternion"],
    [new Numbers("hips.position[x]", [0, 1], [0, 1]), "a single component"],
    [new Vectors("tail.position", [0, 1], six), "no such object"],
    [new Numbers("hat.morphTargetInfluences", [0], [1]), "no morph targets"],
    [new Vectors("hips.scale", [1, 0], six), "time 1 is earlier"],
    [new Vectors("hips.scale", [0, 1, 2], six), "3 times need 3 values each"],
    [new Vectors("head.position", [0, 1], six), "two channels drive it"],
  ]) {
    const clip = new THREE.AnimationClip("Odd", 1, [new Vectors("head.position", [0, 1], six), track]);
    assert.throws(() => new Crowd(scene, [clip]), ({ name, message }) => name === "RangeError" && message.startsWith(`Track "${track.name}" of clip "Odd"`) && message.includes(reason));
  }
  const crowd = new Crowd(scene, animations), walker = crowd.add();
  for (const [call, message] of [
    [() => walker.play("Fly"), /no clip "Fly"; the names are Walk, Run/],
    [() => walker.play("Walk", { mask: "tail" }), /no joint called "tail"; the names are hips, spine/],
    [() => walker.play("Walk", { loop: true }), /loop must be LoopOnce/],
    [() => walker.play("Walk", { weight: -1 }), /weight must be finite and not negative, but it is -1/],
    [() => walker.play("Walk", { speed: 2 }), /An option must be time, .* "speed"/],
    [() => walker.crossFadeTo("Run"), /seconds must be a number/],
    [() => walker.play("Walk", { mask: new Set(["head"]) }), /mask must be a joint's name/],
    [() => walker.play(animations[0].clone()), /one of the very clips/],
    [() => walker.object.clone(), /cannot be cloned/],
    [() => new Crowd(new THREE.Group().add(new THREE.LOD()), []), /is a LOD, which a Crowd cannot copy/],
    [() => crowd.update(NaN), /seconds must be finite/],
    [() => new Crowd({ scene, animations }), /model must be an Object3D, such as gltf.scene/],
    [() => new Crowd(scene.getObjectByName("body"), []), /a bone outside the model/],
  ]) {
    assert.throws(call, message);
  }
  assert.equal(walker.action("Walk"), undefined);
});

/** Runs `code` in a Node of its own, with `flags`, and returns what it prints. */
function alone(code, ...flags) {
  const imports = `import { Crowd, THREE, makeCreature } from "${pathToFileURL(file)}"; const { scene, animations } = makeCreature();`;
  return execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", imports + code], { encoding: "utf8" }).trim();
}

test("a steady frame makes no garbage, even while crossfading", () => {
  const bytes = alone(`
    const crowd = new Crowd(scene, animations), stage = new THREE.Scene();
    for (let count = 0; count < 20; count++) {
      const walker = crowd.add();
      stage.add(walker.object);
      walker.play("Walk");
      walker.crossFadeTo("Run", 1e6);
    }
    const frames = () => { for (let frame = 0; frame < 10000; frame++) { crowd.update(1 / 60); stage.updateMatrixWorld(); } };
    const used = () => { const before = process.memoryUsage().heapUsed; frames(); return Math.abs(process.memoryUsage().heapUsed - before); };
    console.log(Math.min(used(), used(), used(), used()));
  `, "--min-semi-space-size=256");
  assert.ok(Number(bytes) < 10_000, `${bytes} bytes in 10,000 frames`);
});

test("running out of memory is a RangeError, and disposing gives it all back", () => {
  const counts = alone(`
    const kept = new Crowd(scene, animations), walker = kept.add(), head = () => walker.jointMatrix("head", new THREE.Matrix4()).elements.join();
    walker.play("Run");
    kept.update(0.1);
    const before = head();
    const fill = () => {
      const crowd = new Crowd(scene, animations);
      try {
        for (;;) crowd.add().play("Walk");
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
      }
      crowd.update(0.1);
      const { size } = crowd;
      crowd.dispose();
      return size;
    };
    const counts = Array.from({ length: 12 }, fill);
    kept.update(0);
    console.log(JSON.stringify(head() === before && counts));
  `, "--wasm-max-mem-pages=100");
  assert.ok(JSON.parse(counts).every((count, _, list) => count > 100 && count >= 0.8 * list[0]), counts);
});
