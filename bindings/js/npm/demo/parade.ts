// The moving crowd: its scene, and the time that each frame takes.
import { Box3, DirectionalLight, Group, HemisphereLight, LoadingManager, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import type { Model } from "./creature.js";
import { type Troupe, withCrowd, withMixers } from "./troupe.js";

/** Each character changes its clip this often, in seconds. */
const CHANGE_EVERY = 6;

/** A file's model, with its walk and its run first if it has them. Nothing but the file is read. */
export async function readModel(file: File): Promise<Model> {
  const bytes = await file.arrayBuffer();
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "glTF") throw new Error("it is not a .glb file.");
  const loader = new GLTFLoader(ownDataOnly()).setMeshoptDecoder(MeshoptDecoder), { scene, animations } = await loader.parseAsync(bytes, "");
  if (!scene || animations.length === 0) throw new Error("it has no animations.");
  const gaits = [/walk/i, /run/i].flatMap((gait) => animations.find(({ name }) => gait.test(name)) ?? []);
  return { scene, animations: [...new Set([...gaits, ...animations])].slice(0, 2) };
}

function ownDataOnly(): LoadingManager {
  return new LoadingManager().setURLModifier((url) => (/^(blob|data):/.test(url) ? url : "data:,"));
}

export class Parade {
  readonly #renderer: WebGLRenderer;
  readonly #scene = new Scene();
  readonly #camera = new PerspectiveCamera(35);
  #troupe: Troupe | undefined;
  #clips: number[] = [];
  #clipCount = 0;
  #changes = 0;

  /** @throws Error if the browser has no WebGL 2. */
  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, alpha: true, antialias: true });
    const sun = new DirectionalLight(0xffffff, 2);
    sun.position.set(1, 2, 2);
    this.#scene.add(new HemisphereLight(0xffffff, 0x3a4664, 1.6), sun);
  }

  /** Replaces the crowd. If the new one cannot be played, it throws and keeps the old. */
  show(model: Model, count: number, isOurs: boolean): void {
    const box = new Box3().setFromObject(model.scene), size = box.getSize(new Vector3());
    const spacing = 0.75 * (Math.max(size.x, size.y, size.z) || 1), columns = Math.ceil(Math.sqrt(2 * count)), rows = Math.ceil(count / columns);
    const troupe = (isOurs ? withCrowd : withMixers)(model, count);
    this.#troupe?.dispose();
    this.#scene.remove(...this.#scene.children.filter((child) => child instanceof Group));
    troupe.objects.forEach((object, index) => {
      const row = Math.floor(index / columns), stand = new Group().add(object);
      stand.position.set(((index % columns) - (columns - 1) / 2 + (row % 2) / 2) * spacing, -box.min.y, -row * spacing);
      stand.rotation.y = 0.7;
      stand.updateMatrix();
      this.#scene.add(Object.assign(stand, { matrixAutoUpdate: false }));
    });
    const distance = spacing * (0.2 * columns + 3.5);
    Object.assign(this.#camera, { near: distance / 50, far: 10 * distance }).position.set(0, 0.5 * distance, distance);
    this.#camera.lookAt(0, spacing / 2, (-rows * spacing) / 5);
    [this.#troupe, this.#clips, this.#clipCount, this.#changes] = [troupe, troupe.objects.map(() => 0), model.animations.length, 0];
  }

  /** Moves on by `seconds` and draws. Returns the milliseconds that took on the CPU. */
  frame(seconds: number): number {
    const canvas = this.#renderer.domElement, ratio = Math.min(devicePixelRatio, 2);
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * ratio));
    if (canvas.width !== width || canvas.height !== height) this.#renderer.setSize(width, height, false);
    this.#camera.aspect = width / height;
    this.#camera.updateProjectionMatrix();

    const started = performance.now(), count = this.#clips.length, done = Math.floor(this.#changes);
    this.#changes += this.#clipCount > 1 ? (seconds * count) / CHANGE_EVERY : 0;
    for (let change = done; change < Math.floor(this.#changes); change++) {
      // A large prime scatters the changes.
      const character = (change * 7919) % count;
      this.#troupe?.crossFade(character, (this.#clips[character] ^= 1), 0.4);
    }
    this.#troupe?.update(seconds);
    this.#renderer.render(this.#scene, this.#camera);
    return performance.now() - started;
  }
}
