// The package beside three.js and gl-matrix. It runs in Node and in a browser.
import { quat, vec3 } from "gl-matrix";
import { Clip, WasmBuffer, backend, damp, nlerp, rotateTowards, slerp, slerpBatch, slerpFlat, squad, vectorSlerp } from "slerp";
import { Quaternion } from "three";
import { compareSlerps } from "../demo/contenders.ts";
import { degrees } from "../demo/exact.ts";
import { randomPairs, seeded } from "../demo/pairs.ts";
import { race } from "../demo/timing.ts";
import { loadModel } from "../test/models.js";
import { crowds } from "./crowds.js";

const ROUNDS = 25;
const fourDecimals = (value) => Math.round(value * 1e4) / 1e4;
const views = (array, size, length = size) => Array.from({ length: Math.floor(array.length / size) }, (_, index) => array.subarray(size * index, size * index + length));

function ratio(name, ours, peer, target) {
  const verdict = target ? `; target ${target}x ${peer / ours >= target ? "met" : "MISSED"}` : "";
  return `${name}: ${ours.toFixed(2)} ns against ${peer.toFixed(2)}, ${(peer / ours).toFixed(2)}x${verdict}`;
}

async function* slerps(pairs, label, withTargets) {
  const results = await compareSlerps(pairs, withTargets ? 2 * ROUNDS : 8);
  const wrong = results.find(({ kind, error }) => !(error < { ours: 4e-4, peer: 0.1, nlerp: 15 }[kind]));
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
  const { animations: [animation] } = await loadModel(bytes);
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
}

async function* characters({ fox, knight }) {
  for (const [name, bytes, gaits] of [["Fox", fox, ["Walk", "Run"]], ["Knight", knight, ["Walking_A", "Running_A"]]]) {
    if (bytes) for await (const result of crowds(name, bytes, gaits)) yield ratio(...result);
    else yield `The crowd of ${name}.glb was not run, as that file is not here.`;
  }
}

async function* loading({ from }) {
  const track = { times: Array.from({ length: 100 }, (_, key) => key), values: from.subarray(0, 400) }, clips = [];
  for (const count of [100, 1000, 3000]) {
    const started = performance.now(), first = clips.length;
    while (clips.length < count) clips.push(new Clip(Array(24).fill(track)));
    yield `Loading clips ${first} to ${count}: ${((performance.now() - started) / (count - first)).toFixed(3)} ms each`;
  }
  for (const clip of clips) clip.free();
}

async function* doubles({ count, from, to, t }) {
  const [out, a, b, fractions] = [from, from, to, t].map((array) => Float64Array.from(array));
  yield ratio("slerpBatch on Float64Array / three.js slerpFlat", ...(await race([
    () => slerpBatch(out, a, b, fractions),
    () => { for (let i = 0; i < count; i++) Quaternion.slerpFlat(out, 4 * i, a, 4 * i, b, 4 * i, fractions[i]); },
  ], count, 12)));
}

async function* followers({ count, from, to, t }) {
  const [outs, a, b] = [from.slice(), from, to].map((array) => views(array, 4));
  const [starts, ends] = [a, b].map((quats) => quats.map((each) => new Quaternion().fromArray(each))), turned = new Quaternion();
  const times = await race([
    () => { for (let i = 0; i < count; i++) rotateTowards(outs[i], a[i], b[i], t[i]); },
    () => { for (let i = 0; i < count; i++) turned.copy(starts[i]).rotateTowards(ends[i], t[i]); },
    () => { for (let i = 0; i < count; i++) damp(outs[i], a[i], b[i], 1, t[i]); },
    () => { for (let i = 0; i < count; i++) quat.slerp(outs[i], a[i], b[i], 1 - Math.exp(-Math.LN2 * t[i])); },
  ], count, 12);
  yield ratio("rotateTowards / three.js", times[0], times[1]);
  yield ratio("damp / exp and gl-matrix slerp", times[2], times[3]);
}

export async function runAll(models, print, filter) {
  const pairs = randomPairs(8192), random = seeded(3);
  print(`back end: ${backend()}`);
  const groups = {
    slerps: slerps(pairs, "random", true),
    clips: models.fox ? foxes(models.fox) : ["The Fox races were not run, as Fox.glb is not here."],
    crowds: characters(models),
    loading: loading(pairs),
    short: shortBatches(pairs),
    others: otherCalls(pairs),
    followers: followers(pairs),
    identical: slerps({ ...pairs, to: pairs.from.slice() }, "identical pairs"),
    ends: slerps({ ...pairs, t: pairs.t.map(Math.round) }, "t at 0 or 1"),
    beyond: slerps({ ...pairs, t: pairs.t.map(() => 1.11 * random() - 0.055) }, "a tenth of t out of range"),
    decimals: slerps({ ...pairs, from: pairs.from.map(fourDecimals), to: pairs.to.map(fourDecimals) }, "four decimals"),
    // These come last, as they slow every later call.
    doubles: doubles(pairs),
    "three kinds": mixedKinds(pairs, "three kinds of array", THREE_KINDS),
    "six kinds": mixedKinds(pairs, "six kinds of array", SIX_KINDS),
  };
  for (const [name, group] of Object.entries(groups)) if (name.includes(filter)) for await (const line of group) await print(line);
}
