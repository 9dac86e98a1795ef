// Compares every joint's matrix with three.js, on real and generated files, as they are and once packed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { AnimationMixer, Group, LoadingManager, LoopOnce, MeshBasicMaterial } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// three.js reports progress with this, which Node lacks.
globalThis.ProgressEvent ??= Event;

const run = (program, ...options) => execFileSync(program, options, { encoding: "utf8", maxBuffer: 1 << 30, stdio: "pipe" });
const ours = (...options) => run(process.env.SLERP_POSES, ...options);
const scratch = mkdtempSync(join(tmpdir(), "slerp-three-"));
after(() => rmSync(scratch, { recursive: true }));

function load(file) {
  const embed = (uri) => (uri.startsWith("data:") ? uri : `data:;base64,${readFileSync(join(dirname(file), uri), "base64")}`);
  return new GLTFLoader(new LoadingManager().setURLModifier(embed))
    .setMeshoptDecoder(MeshoptDecoder)
    .register(() => ({ name: "no textures", loadMaterial: async () => new MeshBasicMaterial() }))
    .parseAsync(new Uint8Array(readFileSync(file)).buffer, "");
}

/** The largest difference between two lists of numbers, relative to the largest number. */
function difference(got, want) {
  assert.equal(got.length, want.length);
  const size = Math.max(1, ...want.map(Math.abs));
  return Math.max(0, ...got.map((value, index) => Math.abs(value - want[index]) / size));
}

/** Compares the axes and the positions apart, so that large positions cannot hide a wrong turn. */
function matrixDifference(got, want) {
  const part = (matrices, ...range) => matrices.flatMap((matrix) => matrix.slice(...range));
  return Math.max(difference(part(got, 0, 12), part(want, 0, 12)), difference(part(got, 12), part(want, 12)));
}

async function compare(context, file, bound) {
  const { animations, parser, scenes } = await load(file);
  const [nodes, skins] = await Promise.all([parser.getDependencies("node"), parser.getDependencies("skin")]);
  const root = new Group().add(...scenes);
  const mixer = new AnimationMixer(root);
  const poses = JSON.parse(ours("print", file));
  assert.ok(poses.length > 0 && poses.length === 5 * animations.length);
  let worst = 0;
  for (const { clip, duration, time, model, palettes, weights } of poses) {
    assert.equal(duration, animations[clip].duration);
    const action = mixer.stopAllAction().clipAction(animations[clip]).setLoop(LoopOnce).play();
    action.time = time;
    mixer.update(0);
    root.updateMatrixWorld();
    const skinned = skins.map(({ bones, boneInverses }) =>
      bones.map((bone, index) => bone.matrixWorld.clone().multiply(boneInverses[index]).elements),
    );
    worst = Math.max(
      worst,
      matrixDifference(model, nodes.map((node) => node.matrixWorld.elements)),
      matrixDifference(palettes.flat(), skinned.flat()),
      ...nodes.map((node, index) => difference(weights[index], node.morphTargetInfluences ?? [])),
    );
  }
  context.diagnostic(`${basename(file)}: ${worst.toExponential(1)}`);
  assert.ok(worst <= bound, `${worst}`);
}

const packers = {
  gltfpack: (from, to) => run("gltfpack", "-i", from, "-o", to),
  "gltfpack -cc": (from, to) => run("gltfpack", "-cc", "-i", from, "-o", to),
  "gltfpack -cz": (from, to) => run("gltfpack", "-cz", "-i", from, "-o", to),
  "gltf-transform optimize": (from, to) => run("gltf-transform", "optimize", from, to),
};

// three.js does not normalise keys that were rounded to 16 bits.
const FLOATS = 1e-5;
const INTEGERS = 3e-4;

const generated = join(scratch, "generated.glb");
ours("generate", generated);
const real = (name) => join(ours("data").trim(), name);
const skip = (file) => !existsSync(file) && "it needs the files that docs/development.md lists";

const others = ["Fox-i16.glb", "interpolation_test.gltf", "box_animated.gltf", "rigged_simple.gltf"].map(real);
const characters = [generated, real("Fox.glb"), real("Knight.glb")];
for (const file of [...characters, ...others]) {
  test(basename(file), { skip: skip(file) }, (context) => compare(context, file, file.includes("i16") ? INTEGERS : FLOATS));
}
for (const file of characters) {
  for (const [name, pack] of Object.entries(packers)) {
    test(`${basename(file)} after ${name}`, { skip: skip(file) }, (context) => {
      const packed = join(scratch, `${name} ${basename(file)}`);
      pack(file, packed);
      return compare(context, packed, INTEGERS);
    });
  }
}
