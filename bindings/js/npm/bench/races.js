// The package beside three.js and gl-matrix. It runs in Node and in a browser.
import { quat, vec3 } from "gl-matrix";
import { Clip, WasmBuffer, backend, nlerp, slerp, slerpBatch, slerpFlat, squad, vectorSlerp } from "slerp";
import { RotationPlayer, withoutRotations } from "slerp/three";
import { AnimationMixer, Scene } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { compareSlerps } from "../demo/contenders.ts";
import { degrees } from "../demo/exact.ts";
import { randomPairs, seeded } from "../demo/pairs.ts";
import { race } from "../demo/timing.ts";
import { loadModel } from "../test/fox.js";

const ROUNDS = 25;
const fourDecimals = (value) => Math.round(value * 1e4) / 1e4;
const views = (array, size, length = size) => Array.from({ length: Math.floor(array.length / size) }, (_, index) => array.subarray(size * index, size * index + length));

function ratio(name, ours, peer, target) {
  const verdict = target ? `; target ${target}x ${peer / ours >= target ? "met" : "MISSED"}` : "";
  return `${name}: ${ours.toFixed(2)} ns against ${peer.toFixed(2)}, ${(peer / ours).toFixed(2)}x${verdict}`;
}

async function* slerps(pairs, label, withTargets) {
  const results = await compareSlerps(pairs, withTargets ? 2 * ROUNDS : 8);
  const wrong = results.find(({ ours, error }) => !(error < (ours ? 4e-4 : 0.1)));
  if (wrong) throw new Error(`${wrong.name} is ${wrong.error}° wrong`);
  const [three, glMatrix, ...ours] = results;
  for (const [index, target] of [3, 4, 10, 14].entries()) {
    const peer = index ? three : glMatrix;
    yield ratio(`${ours[index].name} / ${peer.name}, ${label}`, ours[index].nanoseconds, peer.nanoseconds, withTargets && target);
  }
}

async function* shortBatches({ from, to, t }) {
  for (const size of [1, 2, 3, 4, 7, 12, 16, 64]) {
    const [outs, froms, tos] = [from.slice(), from, to].map((array) => views(array, 4 * size)), ts = views(t, size);
    const [batch, loop] = await race([
      () => {
        for (let run = 0; run < ts.length; run++) slerpBatch(outs[run], froms[run], tos[run], ts[run]);
      },
      () => {
        for (let run = 0; run < ts.length; run++) {
          const out = outs[run], a = froms[run], b = tos[run], fractions = ts[run];
          for (let index = 0; index < size; index++) slerpFlat(out, 4 * index, a, 4 * index, b, 4 * index, fractions[index]);
        }
      },
    ], size * ts.length, 12);
    yield ratio(`slerpBatch of ${size} / a loop of slerpFlat`, batch, loop, 1);
  }
}

async function* otherCalls({ count, from, to, t }) {
  const [outs, a, b] = [from.slice(), from, to].map((array) => views(array, 4));
  const [p, q] = [from, to].map((array) => views(array, 4, 3));
  const times = await race([
    () => { for (let i = 0; i < count; i++) nlerp(outs[i], a[i], b[i], t[i]); },
    () => { for (let i = 0; i < count; i++) quat.normalize(outs[i], quat.lerp(outs[i], a[i], b[i], t[i])); },
    () => { for (let i = 0; i < count; i++) squad(outs[i], a[i], a[i ^ 1], b[i ^ 1], b[i], t[i]); },
    () => { for (let i = 0; i < count; i++) quat.sqlerp(outs[i], a[i], a[i ^ 1], b[i ^ 1], b[i], t[i]); },
    () => { for (let i = 0; i < count; i++) vectorSlerp(outs[i], p[i], q[i], t[i]); },
    () => { for (let i = 0; i < count; i++) vec3.slerp(outs[i], p[i], q[i], t[i]); },
  ], count, 12);
  yield ratio("nlerp / gl-matrix lerp and normalize, which has no sign test", times[0], times[1]);
  yield ratio("squad / gl-matrix sqlerp", times[2], times[3]);
  yield ratio("vectorSlerp / gl-matrix vec3.slerp, which is for unit vectors", times[4], times[5]);
}

/** Every single call after a page has passed it each of `kinds` of array. Engines never forget that. */
async function* mixedKinds({ count, from, to, t }, label, kinds) {
  const mixed = (array, length) => views(array, 4, length).map((view, index) => kinds[index % kinds.length](view));
  const [outs, a, b] = [from, from, to].map((array) => mixed(array, 4)), [p, q] = [from, to].map((array) => mixed(array, 3));
  const races = {
    slerp: [() => { for (let i = 0; i < count; i++) slerp(outs[i], a[i], b[i], t[i]); }, () => { for (let i = 0; i < count; i++) quat.slerp(outs[i], a[i], b[i], t[i]); }],
    nlerp: [() => { for (let i = 0; i < count; i++) nlerp(outs[i], a[i], b[i], t[i]); }, () => { for (let i = 0; i < count; i++) quat.normalize(outs[i], quat.lerp(outs[i], a[i], b[i], t[i])); }],
    squad: [() => { for (let i = 0; i < count; i++) squad(outs[i], a[i], a[i ^ 1], b[i ^ 1], b[i], t[i]); }, () => { for (let i = 0; i < count; i++) quat.sqlerp(outs[i], a[i], a[i ^ 1], b[i ^ 1], b[i], t[i]); }],
    vectorSlerp: [() => { for (let i = 0; i < count; i++) vectorSlerp(outs[i], p[i], q[i], t[i]); }, () => { for (let i = 0; i < count; i++) vec3.slerp(outs[i], p[i], q[i], t[i]); }],
  };
  for (const [name, runs] of Object.entries(races)) yield ratio(`${name} / gl-matrix, ${label}`, ...(await race(runs, count, 10)), 1);
}

const THREE_KINDS = [(view) => [...view], (view) => Float32Array.from(view), (view) => Float64Array.from(view)];
/** Past four kinds, V8 stops specialising. */
const SIX_KINDS = [...THREE_KINDS, ...[Array, Float32Array, Float64Array].map((Base) => class extends Base {}).map((Kind) => (view) => Kind.from(view))];

async function* foxes(bytes) {
  const { scene: model, animations: [animation] } = await loadModel(bytes);
  const tracks = animation.tracks.filter((track) => track.ValueTypeName === "quaternion"), clip = new Clip(tracks);
  const random = seeded(7), times = Float64Array.from({ length: 1000 }, () => random() * animation.duration);
  const poses = new Float32Array(4000 * tracks.length), each = views(poses, 4 * tracks.length);
  const interpolants = Array.from(times, () => tracks.map((track) => track.createInterpolant()));
  const resident = new WasmBuffer(poses.length);
  const [direct, many, single, three] = await race([
    () => clip.sampleMany(resident.array, times),
    () => clip.sampleMany(poses, times),
    () => { for (let fox = 0; fox < 1000; fox++) clip.sample(each[fox], times[fox]); },
    () => { for (let fox = 0; fox < 1000; fox++) for (const interpolant of interpolants[fox]) interpolant.evaluate(times[fox]); },
  ], 1000, ROUNDS);
  if (!interpolants.flat().every((interpolant, index) => degrees(interpolant.resultBuffer, poses.subarray(4 * index, 4 * index + 4)) < 0.01)) {
    throw new Error("the poses differ from three.js's");
  }
  yield ratio("1,000 Fox poses by sampleMany / three.js's interpolants, a pose", many, three, 10);
  yield ratio("1,000 Fox poses into a WasmBuffer / three.js's interpolants, a pose", direct, three, 10);
  yield ratio("1,000 Fox poses by sample / three.js's interpolants, a pose", single, three);

  const player = new RotationPlayer(animation);
  const crowd = (played, alsoOurs) => {
    const scene = new Scene();
    const mixers = Array.from(times, (time) => {
      const fox = clone(model), mixer = new AnimationMixer(fox);
      scene.add(fox);
      mixer.clipAction(played).play().time = time;
      if (alsoOurs) player.add(fox, { time });
      return mixer;
    });
    return () => {
      for (const mixer of mixers) mixer.update(1 / 60);
      if (alsoOurs) player.update(1 / 60);
      scene.updateMatrixWorld();
      scene.traverse((object) => object.skeleton?.update());
    };
  };
  const [ours, theirs] = await race([crowd(withoutRotations(animation), true), crowd(animation, false)], 1000, ROUNDS);
  yield ratio("A whole frame of 1,000 foxes, with matrices / AnimationMixer, a fox", ours, theirs);
}

export async function runAll(foxBytes, print) {
  const pairs = randomPairs(8192), random = seeded(3);
  print(`back end: ${backend()}`);
  const groups = [
    slerps(pairs, "random", true),
    foxBytes ? foxes(foxBytes) : ["The Fox races were not run, as Fox.glb is not here."],
    shortBatches(pairs),
    otherCalls(pairs),
    slerps({ ...pairs, to: pairs.from.slice() }, "identical pairs"),
    slerps({ ...pairs, t: pairs.t.map(Math.round) }, "t at 0 or 1"),
    slerps({ ...pairs, t: pairs.t.map(() => 1.11 * random() - 0.055) }, "a tenth of t out of range"),
    slerps({ ...pairs, from: pairs.from.map(fourDecimals), to: pairs.to.map(fourDecimals) }, "four decimals"),
    // These come last, as they slow every later call.
    mixedKinds(pairs, "three kinds of array", THREE_KINDS),
    mixedKinds(pairs, "six kinds of array", SIX_KINDS),
  ];
  for (const group of groups) for await (const line of group) await print(line);
}
