// Crowds beside AnimationMixer: animation alone, and in a browser the whole frame.
import { DirectionalLight, PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { race } from "../demo/timing.ts";
import { withCrowd, withMixers } from "../demo/troupe.ts";
import { loadModel } from "../test/models.js";

const DT = 1 / 60;

function staged(troupe) {
  const scene = new Scene().add(new DirectionalLight(), ...troupe.objects), skeletons = new Set();
  troupe.objects.forEach((object, index) => object.position.set(2 * (index % 25) - 25, 2 * Math.floor(index / 25) - 20, 0));
  scene.traverse((node) => node.skeleton && skeletons.add(node.skeleton));
  return { troupe, scene, skeletons: [...skeletons] };
}

/** Each one's median milliseconds for a frame. The GPU's work is left out, by waiting for it in between. */
function frameTimes(stages) {
  const renderer = new WebGLRenderer(), context = renderer.getContext(), pixel = new Uint8Array(4), times = stages.map(() => []);
  const camera = new PerspectiveCamera(60, 1, 1, 1e4);
  camera.position.z = 400;
  renderer.setSize(16, 16);
  for (let round = 0; round < 4; round++) {
    for (const [index, { troupe, scene }] of stages.entries()) {
      for (let frame = 0; frame < 10; frame++) {
        const started = performance.now();
        troupe.update(DT);
        renderer.render(scene, camera);
        if (round > 0) times[index].push(performance.now() - started);
        context.readPixels(0, 0, 1, 1, context.RGBA, context.UNSIGNED_BYTE, pixel);
      }
    }
  }
  renderer.dispose();
  return times.map((list) => list.toSorted((a, b) => a - b)[list.length >> 1]);
}

/** Yields a name, our time, the mixer's and the target, for the model in `bytes`. */
export async function* crowds(name, bytes, gaits) {
  const { scene, animations } = await loadModel(bytes), model = { scene, animations: gaits.map((gait) => animations.find((clip) => clip.name === gait)) };
  for (const [count, target] of [[500, 15], [1, 2]]) {
    const stages = [withCrowd, withMixers].map((make) => staged(make(model, count))), [ours, theirs] = stages;
    // Our skinning matrices are ready after `update`. three.js's renderer would call this for its own.
    const frames = [[ours, []], [theirs, theirs.skeletons]].map(([stage, skeletons]) => () => {
      stage.troupe.update(DT);
      stage.scene.updateMatrixWorld();
      for (const skeleton of skeletons) skeleton.update();
    });
    yield [`${count} × ${name}, animation / AnimationMixer, each`, ...(await race(frames, count, 15)), target];
    if (typeof document === "object" && count > 1) {
      // Drawing without a GPU would otherwise take seconds. The count of triangles costs the CPU nothing.
      scene.traverse((node) => node.geometry?.setDrawRange(0, 3));
      yield [`${count} × ${name}, the whole frame / stock three.js, each`, ...frameTimes(stages).map((time) => (time * 1e6) / count), 5];
    }
    for (const { troupe } of stages) troupe.objects.forEach((_, character) => troupe.crossFade(character, 1, 1e5));
    for (const { troupe } of stages) troupe.update(3e4);
    yield [`${count} × ${name}, crossfading / AnimationMixer, each`, ...(await race(frames, count, 15)), target];
    for (const { troupe } of stages) troupe.dispose();
  }
}
