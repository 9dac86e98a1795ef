// Draws the same scenes with AnimationMixer and with Crowd, in a browser.
import * as THREE from "three";
import { Reflector } from "three/addons/objects/Reflector.js";
import { makeCreature } from "../demo/creature.ts";
import { withCrowd, withMixers } from "../demo/troupe.ts";
import { loadModel } from "./models.js";

const SIZE = 256;
const eachMesh = (object, change) => object.traverse((node) => node.isMesh && change(node));

const handWritten = () =>
  new THREE.ShaderMaterial({
    vertexShader: `#include <skinning_pars_vertex>
      varying vec3 place;
      void main() {
        #include <skinbase_vertex>
        #include <begin_vertex>
        #include <skinning_vertex>
        place = transformed;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(transformed, 1.0);
      }`,
    fragmentShader: "varying vec3 place; void main() { gl_FragColor = vec4(abs(place), 1.0); }",
  });

/** What each scene changes, given its characters' objects. It can return a last step, which can give another root to draw.
 * The first five are in a row in view, and the sixth is off to one side. */
const CHANGES = {
  plain() {},
  "one character's own material": ({ objects }) => eachMesh(objects[1], (mesh) => (mesh.material = new THREE.MeshLambertMaterial({ color: 0xff0000 }))),
  "a hand-written shader": ({ objects }) => objects.forEach((object) => eachMesh(object, (mesh) => (mesh.material = handWritten()))),
  transparent: ({ objects }) => eachMesh(objects[2], (mesh) => (mesh.material = new THREE.MeshStandardMaterial({ transparent: true, opacity: 0.5 }))),
  "mirrored, stretched and hidden"({ objects }) {
    objects[0].scale.x = -1;
    objects[1].scale.y = 0.6;
    objects[2].visible = false;
    eachMesh(objects[3], (mesh) => (mesh.visible = !mesh.isSkinnedMesh));
    eachMesh(objects[4], (mesh) => mesh.layers.set(3));
  },
  "uneven scales": ({ objects }) => objects.forEach((object, index) => object.scale.set(1, 1 + 0.2 * index, 0.4)),
  "all transparent"({ objects }) {
    const material = new THREE.MeshStandardMaterial({ transparent: true, opacity: 0.9, depthWrite: false });
    for (const object of objects) {
      eachMesh(object, (mesh) => {
        mesh.material = material;
        // three.js sorts a skinned mesh by its middle in whichever pose it first drew, and we by that in the bind pose.
        mesh.geometry.computeBoundingSphere();
        if (mesh.isSkinnedMesh) mesh.boundingSphere = mesh.geometry.boundingSphere;
      });
    }
  },
  "a second render with no new matrices"({ scene, objects, render }) {
    scene.matrixWorldAutoUpdate = false;
    return () => {
      objects[0].rotation.y = 0;
      scene.updateMatrixWorld();
      render(scene);
      objects[1].visible = false;
    };
  },
  "a portrait"({ scene, objects, render }) {
    objects.forEach((object) => eachMesh(object, (mesh) => (mesh.material = new THREE.MeshNormalMaterial())));
    return () => {
      render(scene);
      return objects[2];
    };
  },
  "a moved scene, never culled"({ scene }) {
    scene.rotation.y = 0.2;
    eachMesh(scene, (mesh) => (mesh.frustumCulled = false));
  },
  "an override material": ({ scene }) => (scene.overrideMaterial = new THREE.MeshNormalMaterial()),
  "a mirror"({ scene }, size) {
    const mirror = new Reflector(new THREE.PlaneGeometry(6 * size, 2 * size), { textureWidth: SIZE, textureHeight: SIZE, multisample: 0 });
    scene.add(Object.assign(mirror.translateZ(-size).rotateY(0.35), { renderOrder: -1 }));
  },
};

function draw(renderer, model, makeTroupe, change) {
  const size = new THREE.Box3().setFromObject(model.scene).getSize(new THREE.Vector3()).length(), troupe = makeTroupe(model, 6);
  const [sun, camera] = [new THREE.DirectionalLight(0xffffff, 2), new THREE.PerspectiveCamera(50, 1, size / 10, 100 * size)];
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(9 * size, 9 * size).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, 0.5), floor, ...troupe.objects);
  // The last one's shadow falls into view.
  troupe.objects.forEach((object, index) => object.position.set((index < 5 ? index - 2 : 5.5) * size * 0.45, 0, index < 5 ? 0 : size));
  eachMesh(scene, (mesh) => Object.assign(mesh, { castShadow: mesh !== floor, receiveShadow: mesh === floor }));
  Object.assign(sun, { castShadow: true }).position.set(6 * size, 2 * size, 0);
  Object.assign(sun.shadow.camera, { left: -4 * size, right: 4 * size, top: 4 * size, bottom: -4 * size, far: 20 * size });
  camera.position.set(0, size, 3 * size);
  camera.lookAt(0, 0.3 * size, 0);
  troupe.update(0.1);
  renderer.render(scene, camera);
  const lastStep = change({ scene, objects: troupe.objects, render: (root) => renderer.render(root, camera) }, size);
  troupe.update(0.13);
  // A move after the update must not lag.
  troupe.objects[0].rotation.y = 1;
  renderer.render((typeof lastStep === "function" && lastStep()) || scene, camera);
  const { calls } = renderer.info.render, pixels = new Uint8Array(4 * SIZE * SIZE), context = renderer.getContext();
  context.readPixels(0, 0, SIZE, SIZE, context.RGBA, context.UNSIGNED_BYTE, pixels);
  troupe.objects.forEach((object) => (object.position.y = 1e3 * size));
  sun.castShadow = false;
  renderer.render(scene, camera);
  const culled = renderer.info.render.triangles;
  troupe.dispose();
  sun.dispose();
  floor.geometry.dispose();
  return { pixels, calls, culled };
}

const differing = (a, b) => a.filter((value, index) => Math.abs(value - b[index]) > 24).length;

/** For each scene, how many of its colour values differ between the two, and from an empty one, and what was drawn. */
export async function compareScenes(bytes) {
  const model = bytes ? await loadModel(bytes) : makeCreature(), renderer = new THREE.WebGLRenderer(), results = {};
  renderer.setSize(SIZE, SIZE);
  renderer.shadowMap.enabled = true;
  const empty = draw(renderer, model, withMixers, ({ objects }) => objects.forEach((object) => (object.visible = false)));
  for (const [name, change] of Object.entries(CHANGES)) {
    const theirs = draw(renderer, model, withMixers, change), held = { ...renderer.info.memory }, ours = draw(renderer, model, withCrowd, change);
    const leaked = renderer.info.memory.textures - held.textures + renderer.info.memory.geometries - held.geometries;
    results[name] = { wrong: differing(ours.pixels, theirs.pixels), drawn: differing(theirs.pixels, empty.pixels), calls: [ours.calls, theirs.calls], culled: ours.culled, leaked };
  }
  return results;
}
