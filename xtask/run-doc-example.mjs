// Runs a doc example that was built for WebAssembly. wasm-bindgen's runner finds no test in one, and
// reports success without running it.
import { readFileSync } from "node:fs";

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2])));
process.exitCode = exports.main(0, 0);
