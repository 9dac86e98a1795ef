// Prints the minified and gzipped bytes of importing only the name given as the argument.
import { gzipSync } from "node:zlib";
import { bundle } from "./shared.js";

const code = await bundle(`export { ${process.argv[2]} } from "slerp";`, { minify: true });
console.log(gzipSync(code, { level: 9 }).length);
