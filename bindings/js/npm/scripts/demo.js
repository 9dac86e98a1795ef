// Serves the demo page on localhost, at the port given as the argument.
import { context } from "esbuild";
import { join } from "node:path";
import { built, bundling, sources } from "./shared.js";

/** Builds the static page beside the package, and serves it until `stop` is called. */
export async function serveDemo(port) {
  const outdir = join(built, "../demo");
  const entryPoints = ["index.html", "style.css", "main.ts", "race-worker.ts"].map((name) => join(sources, "demo", name));
  const builder = await context({ ...bundling, entryPoints, outdir, loader: { ".html": "copy" }, minify: true });
  await builder.rebuild();
  const server = await builder.serve({ host: "127.0.0.1", port, servedir: outdir });
  return { url: `http://127.0.0.1:${server.port}/`, stop: () => builder.dispose() };
}

if (import.meta.main) {
  console.log(`The demo is at ${(await serveDemo(Number(process.argv[2]))).url}`);
}
