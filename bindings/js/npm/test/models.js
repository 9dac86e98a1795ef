// Loads a glTF model without its textures, which need a browser.
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

export function loadModel(bytes) {
  const loader = new GLTFLoader().register(() => ({ name: "no textures", loadTexture: async () => null })).setMeshoptDecoder(MeshoptDecoder);
  return loader.parseAsync(new Uint8Array(bytes).buffer, "");
}
