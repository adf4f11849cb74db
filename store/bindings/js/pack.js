// @ts-check
// usage: node pack.js MODULES_FOLDER PACKAGE_FOLDER VERSION
// Writes the package's scripts and its manifest, and among the modules the script for Godot's web export.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [modules = "", folder = "", version = ""] = process.argv.slice(2);
const options = { bundle: true, minify: true, target: ["es2022", "safari15"] };

/** @param {string | undefined} text */
const moduleOf = (text) => `export default ${JSON.stringify(text)};\n`;
/** @param {string} name */
const packed = (name) => moduleOf(gzipSync(readFileSync(join(modules, name)), { level: 9 }).toString("base64"));

const worker = await build({ ...options, entryPoints: ["src/worker.ts"], format: "iife", write: false });
const planner = packed("planner.wasm");

/**
 * Provides what src/embedded.d.ts declares. One that is not given is the planner's file.
 * @param {Record<string, string>} given
 * @returns {import("esbuild").Plugin}
 */
const embedded = (given, plannerFile = "./planner.js") => ({
  name: "embedded",
  setup(bundler) {
    /** @type {Record<string, string>} */
    const sources = { "waymark:worker": moduleOf(worker.outputFiles[0]?.text), ...given };
    bundler.onResolve({ filter: /^waymark:/ }, ({ path }) =>
      path in sources ? { path, namespace: "embedded" } : { path: plannerFile, external: true },
    );
    bundler.onLoad({ filter: /./, namespace: "embedded" }, ({ path }) => ({ contents: sources[path] }));
  },
});

writeFileSync(join(folder, "planner.js"), planner);
await build({
  ...options,
  entryPoints: ["src/index.ts"],
  format: "esm",
  plugins: [embedded({ "waymark:core": packed("core.wasm") })],
  outfile: join(folder, "waymark.js"),
});
// A page that is opened from a file can fetch nothing. So this has the planner's module, which does all that the core's does.
await build({
  ...options,
  entryPoints: ["src/index.ts"],
  format: "iife",
  globalName: "Waymark",
  plugins: [embedded({ "waymark:core": 'export { default } from "waymark:planner";', "waymark:planner": planner })],
  outfile: join(folder, "waymark.global.js"),
});
await build({
  ...options,
  entryPoints: ["godot/index.ts"],
  format: "iife",
  globalName: "WaymarkScript",
  plugins: [embedded({}, "./waymark_planner.js")],
  outfile: join(modules, "waymark_page.js"),
});

const manifest = readFileSync("manifest.json", "utf8");
writeFileSync(join(folder, "package.json"), manifest.replace('  "description"', `  "version": "${version}",\n$&`));
