// Prints the minified and gzipped bytes of importing only the name given as the argument.
import { gzipSync } from "node:zlib";
import { bundle } from "./shared.js";

const name = process.argv[2];
const code = await bundle(`export { ${name} } from "${name === "Crowd" ? "slerp/three" : "slerp"}";`, { minify: true, external: ["three"] });
console.log(gzipSync(code, { level: 9 }).length);
