// The package's conformance checks. They use nothing but the language, so every engine can run them.
import cases from "../../../../tests/oracle/cases.json";
import { angle, degrees, exactSlerp, unit } from "../demo/exact.ts";
import { randomPairs, seeded, worstError } from "../demo/pairs.ts";

const IDENTITY = [0, 0, 0, 1];
const at = (array, index) => array.subarray(4 * index, 4 * index + 4);
const signedDegrees = (a, b) => (angle(a, b) * 360) / Math.PI;
const repeat = (quat, count) => new Float32Array(4 * count).map((_, index) => quat[index % 4]);

function assert(condition, message) {
  if (!condition) throw new Error(message);
}

function same(got, want, message) {
  assert(got.length === want.length && Array.from(got).every((value, index) => Object.is(value, want[index])), `${message}: ${got} is not ${want}`);
}

function close(got, want, tolerance, message) {
  assert(signedDegrees(got, want) <= tolerance, `${message}: ${got} is ${signedDegrees(got, want)}° from ${want}`);
  assert(Math.abs(Math.hypot(...got) ** 2 - 1) <= 1e-6, `${message}: ${got} is not unit`);
}

function throws(call, type, text) {
  try {
    call();
  } catch (error) {
    return assert(error instanceof type && error.message.includes(text), `wanted ${type.name} with "${text}", not ${error}`);
  }
  throw new Error(`nothing threw "${text}"`);
}

function singleCalls({ nlerp, slerp, slerpBatch, slerpFlat, squad, vectorSlerp }) {
  const inBatch = (count) => (from, to, t) => at(slerpBatch(new Float32Array(4 * count), repeat(from, count), repeat(to, count), t), count - 1);
  const slerps = Object.entries({
    slerp: (from, to, t) => slerp(new Float32Array(4), from, to, t),
    slerpFlat: (from, to, t) => {
      const flat = [9, ...from, ...to];
      slerpFlat(flat, 1, flat, 1, flat, 5, t);
      return flat.slice(1, 5);
    },
    "a short batch": inBatch(2),
    "a long batch": inBatch(41),
  });
  const eachPair = (count, check) => {
    const { from, to, t } = randomPairs(count), random = seeded(9);
    for (let index = 0; index < count; index++) {
      // Every other pair is brought close together.
      const near = exactSlerp(at(from, index), at(to, index), 10 ** (-8 * random()) / 6);
      check(at(from, index), index % 2 ? new Float32Array(near) : at(to, index), t[index], random);
    }
  };
  return {
    "the recorded rotations"() {
      for (const { id, from, to, t, want, tolerance, must } of cases.filter(({ op, must }) => op === "slerp" && !must?.includes("NaN"))) {
        for (const [name, method] of slerps) {
          const got = method(from, to, t);
          close(got, want ?? inBatch(41)(from, to, t), tolerance ?? 3e-4, `${id}, ${name}`);
          assert(!must || Math.abs(degrees(got, from) - 90) + Math.abs(degrees(got, to) - 90) < 3e-4, `${id}, ${name}`);
        }
      }
    },
    "the recorded vectors"() {
      for (const { id, from, to, t, want, tolerance, must } of cases.filter(({ op }) => op === "vector")) {
        const got = vectorSlerp([], from, to, t);
        if (want) {
          assert(Math.hypot(...got.map((value, index) => value - want[index])) <= tolerance * Math.hypot(...want), `${id}: ${got}`);
        } else if (must.includes("equals")) {
          same(got, to, id);
        } else {
          assert(Math.abs(Math.hypot(...got) / Math.hypot(...from) - 1) < 1e-5 && Math.abs(angle(from, got) - t * Math.PI) < 1e-5, `${id}: ${got}`);
          assert(Math.abs(angle(got, vectorSlerp([], from, to, t / 2)) - (t * Math.PI) / 2) < 1e-5, `${id} changes plane`);
        }
      }
    },
    "slerp's bounds, inside and outside the range"() {
      eachPair(1500, (from, to, inside, random) => {
        for (const t of [inside, Math.fround((random() - 0.5) * 10 ** (4 * random()))]) {
          const tolerance = t === inside && degrees(from, to) <= 30 ? 4e-5 : 3e-4 * Math.max(1, Math.abs(t));
          for (const [name, method] of slerps) close(method(from, to, t), exactSlerp(from, to, t), tolerance, `${name} at ${t}`);
        }
      });
    },
    "exact ends, and NaN"() {
      const [from, to] = [[-0, 0.6, 0, 0.8001], [0, -0, 0.28, -0.96]].map((quat) => quat.map(Math.fround));
      for (const [name, method] of [...slerps, ["nlerp", (...rest) => nlerp([], ...rest)]]) {
        same(method(from, to, 0), from, name);
        same(method(from, to, 1), to.map((value) => -value), name);
        for (const t of [0, 0.5, 1, 2]) assert(method(from, [0, NaN, 0, 1], t).every(Number.isNaN), `${name} hid a NaN at ${t}`);
        for (const t of [NaN, Infinity]) assert(method(from, to, t).every(Number.isNaN), `${name} at ${t}`);
        close(method(IDENTITY, IDENTITY, 1e30), IDENTITY, 0, name);
      }
      same([0, 1].flatMap((t) => squad([], from, to, from, to, t)), [...from, ...to], "squad");
    },
    "any non-zero quaternion is a rotation, and zero gives NaN"() {
      const stretch = (quat, length) => Float32Array.from(quat, (value) => value * length);
      eachPair(600, (p, q, inside, random) => {
        const length = () => [1, 1 + 10 ** (-7 * random()), 16384 * random(), 10 ** (30 * random() - 15), 10 ** (60 * random() - 30)][Math.floor(5 * random())];
        const [from, to] = [stretch(p, length()), stretch(q, length())], sign = angle(from, to) > Math.PI / 2 ? -1 : 1;
        for (const t of [inside, Math.fround(20 * random() - 10)]) {
          const tolerance = 3e-4 * Math.max(1, Math.abs(t));
          for (const [name, method] of slerps) close(method(from, to, t), exactSlerp(from, to, t), tolerance, `${name} at ${t}`);
          close(nlerp(IDENTITY.slice(), from, to, t), unit(from).map((value, axis) => value * (1 - t) + sign * unit(to)[axis] * t), tolerance, "nlerp");
        }
        close(squad([], from, from, to, to, inside), exactSlerp(from, to, inside, false), 1e-3, "squad");
        for (const [name, method] of slerps) same([...method(from, to, 0), ...method(from, to, 1)], [...from, ...stretch(to, sign)], name);
      });
      const others = [["nlerp", (...rest) => nlerp(IDENTITY.slice(), ...rest)], ["squad", (p, q, t) => squad([], p, p, q, q, t)]];
      for (const [name, method] of [...slerps, ...others]) {
        for (const t of [0, 0.5, 1, 2]) assert([...method([0, 0, 0, 0], IDENTITY, t), ...method(IDENTITY, [0, 0, 0, 0], t)].every(Number.isNaN), `${name} at ${t}`);
      }
    },
    "the contract's examples, and any finite t"() {
      const aboutZ = (turn, length = 1) => [0, 0, length * Math.sin((turn * Math.PI) / 360), length * Math.cos((turn * Math.PI) / 360)];
      for (const [name, method] of slerps) {
        close(method([0, 0, 0, 16384], [0, 0, 11585, 11585], 0.25), aboutZ(22.5), 3e-4, name);
        close(method(IDENTITY, [0, 0, 1, 1], 0.25), aboutZ(22.5), 3e-4, name);
        close(method(aboutZ(0, 0.98), aboutZ(90, 1.02), 0.5), aboutZ(45), 3e-4, name);
        close(method(IDENTITY, aboutZ(1, 1.02), 10), aboutZ(10), 3e-3, name);
        close(method(IDENTITY, [0, 0, 11585, 11585], 1 - 1e-16), aboutZ(90), 3e-4, name);
      }
      close(nlerp([], [0, 0, 0, 1e-40], [0, 0, 1e100, 1e100], 0.5), aboutZ(45), 3e-4, "nlerp");
      same(vectorSlerp([], [1, 0, 0], [1, 0, 0], 1e17), [1, 0, 0], "vectorSlerp");
      const others = [["nlerp", (...rest) => nlerp([], ...rest)], ["squad", (p, q, t) => squad([], p, p, q, q, t)]];
      for (const [name, method] of [...slerps, ...others]) {
        for (const t of [1e39, -1e200, Number.MAX_VALUE]) {
          close(method(IDENTITY, aboutZ(170), t), IDENTITY, 360, `${name} at ${t}`);
          close(method(aboutZ(40), aboutZ(40), t), aboutZ(40), 4e-5, `${name} at ${t}`);
        }
      }
    },
    "slerpFlat writes over a part of its input"() {
      const { from, to } = randomPairs(1);
      for (const t of [0, 0.5, 1, 2]) {
        for (let offset = 0; offset <= 8; offset++) {
          const flat = new Float32Array([9, 9, ...from, ...to, 9, 9]);
          slerpFlat(flat, offset, flat, 2, flat, 6, t);
          same(flat.subarray(offset, offset + 4), slerp(new Float32Array(4), from, to, t), `offset ${offset} at ${t}`);
        }
      }
    },
    "every call turns the same way at half a turn"() {
      const pairs = randomPairs(300);
      pairs.t.forEach((_, pair) => {
        const [from, other] = [at(pairs.from, pair), at(pairs.to, pair)];
        const along = from.reduce((sum, value, index) => sum + value * other[index], 0) / Math.hypot(...from) ** 2;
        const to = Float32Array.from(unit(Array.from(other, (value, index) => value - along * from[index])), (value) => value * (1 + (pair % 3)));
        const want = inBatch(41)(from, to, 0.5);
        for (const got of [slerp(IDENTITY.slice(), from, to, 0.5), nlerp(IDENTITY.slice(), from, to, 0.5)]) close(got, want, 3e-4, "half a turn");
      });
    },
    "nlerp, squad and vectorSlerp"() {
      const { from: as, to: bs } = randomPairs(2000);
      let index = 1999;
      eachPair(1000, (p, q, t, random) => {
        const sign = Math.sign(p.reduce((sum, value, axis) => sum + value * q[axis], 0));
        close(nlerp(IDENTITY.slice(), p, q, t), unit(Array.from(p, (value, axis) => value * (1 - t) + sign * q[axis] * t)), 4e-5, "nlerp");
        const [a, b] = [at(as, index), at(bs, index--)];
        close(squad([], p, a, b, q, t), exactSlerp(exactSlerp(p, q, t, false), exactSlerp(a, b, t, false), 2 * t * (1 - t), false), 1e-3, "squad");
        for (const size of [2, 3]) {
          const [from, to] = [p, b].map((quat) => Array.from(quat).slice(0, size)), beyond = 1.5 * random() - 0.25;
          const length = Math.hypot(...from) * (1 - beyond) + Math.hypot(...to) * beyond;
          const want = exactSlerp(from, to, beyond, false), got = vectorSlerp([], from, to, beyond);
          assert(got.length === size && Math.hypot(...got.map((value, axis) => value / length - want[axis])) < 1e-5, `vectorSlerp: ${got}`);
        }
      });
    },
    "a wrong argument is named, and out is untouched"() {
      const out = new Float32Array(4), four = new Float32Array(IDENTITY);
      const vector = four.subarray(1), three = { isQuaternion: true, x: 0, y: 0, z: 0, w: 1 };
      for (const call of [slerp, nlerp, (written, from, to, t) => squad(written, from, from, to, to, t)]) {
        throws(() => call(out, four, vector, 0.5), RangeError, ".length must be at least 4, but it is 3.");
        throws(() => call(out.subarray(2), four, four, 0.5), RangeError, "out.length must be at least 4, but it is 2.");
        throws(() => call(out, four, four, "0.5"), TypeError, 't must be a number, but it is the string "0.5".');
        throws(() => call(out, four, four, 0n), TypeError, "t must be a number, but it is of type BigInt.");
        throws(() => call(out, four, four), TypeError, "t must be a number, but it is undefined.");
        throws(() => call(null, four, four, 0.5), TypeError, "out must be an array of numbers, but it is null.");
        throws(() => call(out, undefined, four, 0.5), TypeError, " must be an array of numbers, but it is undefined.");
        throws(() => call(out, four, three, 0.5), TypeError, "it is a THREE.Quaternion; use its toArray() and fromArray().");
        throws(() => call(three, four, four, 0.5), TypeError, "out must be an array of numbers, but it is a THREE.Quaternion");
      }
      throws(() => slerp(out, four, vector, 0.5), RangeError, "to.length");
      throws(() => nlerp(out, vector, four, 0.5), RangeError, "from.length");
      throws(() => squad(out, four, four, null, four, 0.5), TypeError, "b must");

      const long = repeat(IDENTITY, 9), wide = new Float32Array(36);
      for (const [offset, type] of [[-1, RangeError], [0.5, RangeError], [NaN, RangeError], ["1", TypeError], [null, TypeError]]) {
        throws(() => slerpFlat(wide, offset, long, 0, long, 0, 0.5), type, "dstOffset must be a");
        throws(() => slerpFlat(wide, 0, long, offset, long, 0, 0.5), type, "offset0 must be a");
        throws(() => slerpFlat(wide, 0, long, 0, long, offset, 0.5), type, "offset1 must be a");
      }
      throws(() => slerpFlat(wide, -4, long, 0, long, 0, 0.5), RangeError, "dstOffset must be a whole number from 0, but it is -4.");
      throws(() => slerpFlat(wide, 0, long, 0, long, 33, 0.5), RangeError, "src1.length must be at least 37, but it is 36.");
      throws(() => slerpFlat(wide, 0, null, 0, long, 0, 0.5), TypeError, "src0 must be an array of numbers, but it is null.");
      same(wide, new Float32Array(36), "dst");

      throws(() => vectorSlerp(out, [1, 0], [0, 1, 1], 0.5), RangeError, "to.length must be 2, as from.length is, but it is 3.");
      throws(() => vectorSlerp(out, [0, 1, 1], [1, 0], 0.5), RangeError, "to.length must be at least 3, but it is 2.");
      throws(() => vectorSlerp(out.subarray(2), vector, vector, 0.5), RangeError, "out.length");
      throws(() => vectorSlerp(out, null, vector, 0.5), TypeError, "from must");

      throws(() => slerpBatch(out, IDENTITY, four, 0.5), TypeError, "from must be a Float32Array, but it is of type Array.");
      throws(() => slerpBatch(undefined, four, four, 0.5), TypeError, "out must be a Float32Array, but it is undefined.");
      throws(() => slerpBatch(out.subarray(1), four, four, 0.5), RangeError, "out.length must be a multiple of 4, but it is 3.");
      throws(() => slerpBatch(out, four, vector, 0.5), RangeError, "to.length must be 4, but it is 3.");
      throws(() => slerpBatch(out, four, four, "0.5"), TypeError, "t must be a number or a Float32Array");
      throws(() => slerpBatch(out, four, four, new Float32Array(2)), RangeError, "t.length must be 1, but it is 2.");
      same(out, [0, 0, 0, 0], "out");
    },
  };
}

function followers({ blend, damp, rotateTowards, slerpBatch, squad, squadControls }) {
  const aboutZ = (turn, length = 1) => [0, 0, length * Math.sin((turn * Math.PI) / 360), length * Math.cos((turn * Math.PI) / 360)];
  return {
    "damp and rotateTowards"() {
      const [from, to] = [aboutZ(10, 3), aboutZ(90, -0.5)];
      close(damp([], from, to, 0.25, 0.5), aboutZ(70), 3e-4, "damp");
      same([[1, 0], [0, 0], [1, -1]].flatMap((times) => damp([], from, to, ...times)), [from, from, from].flat(), "no time");
      for (const halfLife of [0, -0, -1]) same(damp([], from, to, halfLife, 0.1), to.map((value) => -value), "no half-life");
      assert([damp([], from, to, NaN, 0), damp([], from, to, 0, NaN)].flat().every(Number.isNaN), "NaN");
      for (const [step, want] of [[30, 40], [-30, -20], [-170, -90]]) close(rotateTowards([], from, to, (step * Math.PI) / 180), aboutZ(want), 1e-9, `a step of ${step}`);
      same(rotateTowards([], from, to, 2), to, "in reach");
      throws(() => damp([], from, to, 1), TypeError, "dt must be a number");
      throws(() => rotateTowards([], from, [1], 1), RangeError, "to.length");
    },
    "blend does not jump, on one rotation or a pose"() {
      const three = [aboutZ(0), aboutZ(100), aboutZ(-100)], pose = new Float32Array([...aboutZ(0), ...aboutZ(20)]);
      for (const lead of [1e-6, -1e-6]) close(blend([], three, [0.35 + lead, 0.35 - lead, 0.3]), aboutZ(19.29), 0.01, "three");
      blend(pose, [pose, [...aboutZ(40), ...aboutZ(80, 5)], Array(8).fill(NaN)], [2, 2, 0]);
      [20, 50].forEach((turn, joint) => close(at(pose, joint), aboutZ(turn), 1e-4, "a pose"));
      throws(() => blend([], three, [0, 0, -1]), RangeError, "weights must have a positive one");
      throws(() => blend([], three, [1, 1]), RangeError, "rotations.length must be 2, but it is 3.");
      throws(() => blend(pose, three, [1, 1, 1]), RangeError, "rotations[0].length must be at least 8");
    },
    "squadControls follows a steady acceleration at uneven keys"() {
      const times = [1, 1.5, 3, 3.5], controls = squadControls([[], [], [], []], times.map((time) => aboutZ(5 * time * time)), times);
      close(squad([], ...controls, 1 / 3), aboutZ(20), 1e-3, "at 2");
      throws(() => squadControls(controls, controls.slice(1), times), RangeError, "keys.length must be 4");
    },
    "a batch of doubles keeps their digits"() {
      const pairs = randomPairs(300), [from, to, t] = [pairs.from, pairs.to, pairs.t].map((array) => Float64Array.from(array));
      to.set(from.subarray(0, 200).map((value, index) => value + to[index] * 10 ** (-index / 16)));
      const out = slerpBatch(from.slice(), from, to, t);
      t.forEach((share, index) => close(at(out, index), exactSlerp(at(from, index), at(to, index), share), 1e-12, `pair ${index}`));
      const want = slerpBatch(out.slice(4), from.subarray(0, -4), to.subarray(4), 0.1);
      same(slerpBatch(from.subarray(4), from.subarray(0, -4), to.subarray(4), 0.1), want, "overlapping");
      throws(() => slerpBatch(out, pairs.from, to, 0.5), TypeError, "from must be a Float64Array, but it is of type Float32Array.");
    },
  };
}

function batches({ WasmBuffer, slerpBatch }) {
  const resident = (...arrays) => {
    const buffers = arrays.map((array) => new WasmBuffer(array.length));
    buffers.forEach((buffer, index) => buffer.array.set(arrays[index]));
    return buffers;
  };
  return {
    "any length, in subarrays, copied or not, over either input"() {
      for (const count of [...Array(71).keys(), 511, 512, 513, 1030]) {
        const pairs = randomPairs(count), { from, to, t } = pairs;
        const want = slerpBatch(new Float32Array(4 * count), from, to, t);
        assert(worstError(pairs, want) <= 3e-4, `${count} elements`);
        same(slerpBatch(want.slice(), from, to, 0.25), slerpBatch(want.slice(), from, to, t.map(() => 0.25)), "one t");
        const padded = [from, from, to, t].map((array) => new Float32Array([7, ...array, 7]));
        const buffers = resident(...padded);
        for (const whole of [padded, buffers.map((buffer) => buffer.array)]) {
          const [out, a, b, fractions] = whole.map((array) => array.subarray(1, -1));
          for (const written of [out, a, b]) {
            a.set(from);
            same(slerpBatch(written, a, b, fractions), want, `${count} elements`);
          }
          assert(whole.every((array) => array[0] === 7 && array.at(-1) === 7), "wrote outside the subarray");
        }
        buffers.forEach((buffer) => buffer.free());
      }
    },
    "an output that partly overlaps its inputs"() {
      // Cloning a shared buffer gives a second object for the same memory. Not every engine here can.
      const twoViews = (keys) => {
        const memory = new SharedArrayBuffer(keys.byteLength);
        new Float32Array(memory).set(keys);
        return [memory, structuredClone(memory)].map((buffer) => new Float32Array(buffer));
      };
      const canShare = typeof SharedArrayBuffer === "function" && typeof structuredClone === "function";
      for (const count of [1, 2, 3, 11, 12, 30, 1500]) {
        for (const [t, shift] of [0, 0.5, 1].flatMap((t) => [0, 1, 3, 5, 8].map((shift) => [t, shift]))) {
          const keys = randomPairs(count + 2).from, [buffer] = resident(keys), copy = keys.slice();
          const part = (array, start) => array.subarray(start, start + 4 * count);
          const want = slerpBatch(new Float32Array(4 * count), part(keys, 2), part(keys, 4), t);
          for (const [written, read] of [[copy, copy], [buffer.array, buffer.array], ...(canShare ? [twoViews(keys)] : [])]) {
            same(slerpBatch(part(written, shift), part(read, 2), part(read, 4), t), want, `${count} elements, moved by ${shift}, at ${t}`);
          }
          buffer.free();
        }
      }
    },
    "ten million elements"() {
      const { from, to } = randomPairs(1000), want = slerpBatch(from.slice(), from, to, 0.3);
      const [out, ends] = [from, to].map((array) => {
        const tiled = new Float32Array(4e7);
        for (let start = 0; start < tiled.length; start += 4000) tiled.set(array, start);
        return tiled;
      });
      slerpBatch(out, out, ends, 0.3);
      for (let index = 0; index < out.length; index++) if (out[index] !== want[index % 4000]) throw new Error(`number ${index}`);
    },
    "buffers keep their numbers when memory grows, and old views are refused"() {
      const [buffer] = resident(repeat(IDENTITY, 40)), stale = buffer.array, large = new WasmBuffer(2e7);
      throws(() => slerpBatch(stale, stale, stale, 0.5), TypeError, "out is detached");
      same(slerpBatch(buffer.array, buffer.array, repeat(IDENTITY, 40), 0), repeat(IDENTITY, 40), "after growing");
      for (const freed of [large, buffer, buffer]) freed.free();
      throws(() => buffer.array, TypeError, "freed");
      throws(() => new WasmBuffer(-1), RangeError, "length");
      throws(() => new WasmBuffer(2 ** 40), RangeError, "do not fit");
    },
  };
}

function clips({ Clip, WasmBuffer }) {
  const keys = randomPairs(3).from, track = { times: [1, 2, 4], values: keys };
  const zero = [0, 0, 0, 0], eased = { times: [1, 4], values: [...zero, ...IDENTITY, ...zero, ...zero, 1, 0, 0, 0, ...zero], interpolation: "cubicspline" };
  return {
    "clips sample each interpolation, at one time or many"() {
      const clip = new Clip([track, { ...track, interpolation: "step" }, { ...track, interpolation: "squad" }, eased, track]);
      same([clip.length, clip.start, clip.end, clip.looped(4.5)], [5, 1, 4, 1.5], "the range");
      const times = Array.from({ length: 150 }, (_, index) => index / 30), buffer = new WasmBuffer(20 * 150);
      const many = clip.sampleMany(new Float32Array(20 * 150), times);
      same(clip.sampleMany(buffer.array, times), many, "without a copy");
      times.forEach((time, index) => {
        const clamped = Math.min(Math.max(time, 1), 4), key = +(clamped >= 2), t = (clamped - 1) / 3, ease = t * t * (3 - 2 * t);
        for (const pose of [clip.sample(new Float32Array(20), time), clip.sample(buffer.array.subarray(1, 21), time), many.subarray(20 * index)]) {
          assert(degrees(at(pose, 0), exactSlerp(at(keys, key), at(keys, key + 1), key ? clamped / 2 - 1 : clamped - 1)) <= 3e-4, `linear at ${time}`);
          same(at(pose, 1), at(keys, key + (clamped === 4)), `step at ${time}`);
          if (track.times.includes(clamped)) same(at(pose, 2), at(pose, 1), `squad at ${time}`);
          close(at(pose, 3), unit([ease, 0, 0, 1 - ease]), 3e-4, `spline at ${time}`);
        }
      });
      buffer.free();
    },
    "a spline leaves by the out-tangent and arrives by the in-tangent"() {
      const unused = [0, 0, 9, 0], values = [unused, IDENTITY, [1, 0, 0, 0], [0, 2, 0, 0], IDENTITY, unused].flat();
      const clip = new Clip([{ times: [0, 2], values, interpolation: "cubicspline" }]);
      // Halfway, each tangent counts for an eighth of the duration.
      close(clip.sample(new Float32Array(4), 1), [0.25, -0.5, 0, 1], 3e-4, "spline");
    },
    "bad tracks and poses are named"() {
      throws(() => new Clip(track), TypeError, "tracks must be an array");
      throws(() => new Clip([track, { values: keys }]), TypeError, "tracks[1].times");
      throws(() => new Clip([{ ...track, times: [1, 2] }]), RangeError, "tracks[0].values.length must be 8 for 2 times, but it is 12.");
      throws(() => new Clip([track, { ...track, times: [1, 3, 2] }]), RangeError, "tracks[1]: time 2 is earlier than the one before it");
      throws(() => new Clip([{ times: [], values: [] }]), RangeError, "at least one key");
      throws(() => new Clip([{ ...track, interpolation: "smooth" }]), RangeError, "tracks[0].interpolation");
      throws(() => new Clip([track]).sample(new Float32Array(8), 0), RangeError, "out.length must be 4, but it is 8.");
      throws(() => new Clip([track]).sample(new Float32Array(4)), TypeError, "time");
      same(new Clip([]).sample(new Float32Array(0), 0), [], "no tracks");
    },
    "clips survive growing memory, and freeing gives it back"() {
      const clip = new Clip([track]), pose = clip.sample(new Float32Array(4), 3), large = new WasmBuffer(5e7);
      same(clip.sample(new Float32Array(4), 3), pose, "after growing");
      const long = { times: new Float64Array(1e5), values: repeat(IDENTITY, 1e5), interpolation: "step" };
      new Clip([long]).free();
      const size = large.array.buffer.byteLength;
      // Together these take more than the memory has spare, so a leak would grow it.
      for (let round = 0; round < 200; round++) new Clip([long]).free();
      assert(large.array.buffer.byteLength - size < 2e7, "freed clips leak");
      for (const freed of [large, clip, clip]) freed.free();
      throws(() => clip.sample(pose, 3), TypeError, "freed");
    },
  };
}

/** Runs every check on `library`, and returns its back end, how many passed and what failed. */
export function runChecks(library) {
  // The two modules share a memory, so each variant starts them in a different order.
  if (library.backend() === "simd128") new library.Clip([]).free();
  const checks = Object.entries({ ...singleCalls(library), ...followers(library), ...batches(library), ...clips(library) }), failures = [];
  for (const [name, check] of checks) {
    try {
      check();
    } catch (error) {
      failures.push(`${name}: ${String(error).slice(0, 500)}`);
    }
  }
  return { backend: library.backend(), passed: checks.length - failures.length, failures };
}
