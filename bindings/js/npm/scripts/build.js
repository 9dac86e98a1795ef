// Writes the package, at the version given as the argument.
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { built, workspace } from "./shared.js";

rmSync(built, { recursive: true, force: true });
const options = { bundle: true, format: "esm", target: "es2022", outdir: built };
await build({ ...options, entryPoints: ["src/index.ts"] });
await build({ ...options, entryPoints: ["src/three.ts"], external: ["three"] });
execFileSync("tsc", ["--project", "tsconfig.build.json", "--outDir", join(built, "types")], { stdio: "inherit" });

copyFileSync(join(workspace, "docs/javascript.md"), join(built, "README.md"));
for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(join(workspace, licence), join(built, licence));
const entry = (name) => ({ types: `./types/${name}.d.ts`, default: `./${name}.js` });
const manifest = {
  name: "slerp",
  version: process.argv[2],
  description: "Fast, accurate rotation interpolation: slerp, SQUAD, batches and animation clips",
  keywords: ["quaternion", "slerp", "animation", "three", "gl-matrix", "wasm", "simd"],
  license: "MIT OR Apache-2.0",
  type: "module",
  sideEffects: false,
  types: entry("index").types,
  exports: { ".": entry("index"), "./three": entry("three") },
  engines: { node: ">=26" },
  peerDependencies: { three: "*" },
  peerDependenciesMeta: { three: { optional: true } },
};
writeFileSync(join(built, "package.json"), JSON.stringify(manifest, null, 2) + "\n");
