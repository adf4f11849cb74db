// @ts-check
// usage: node pack.js MODULES_FOLDER PACKAGE_FOLDER VERSION
// Writes the package's scripts and its manifest.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const [modules = "", folder = "", version = ""] = process.argv.slice(2);

/** @type {import("esbuild").Plugin} */
const embedded = {
  name: "embedded",
  setup(bundler) {
    bundler.onResolve({ filter: /^waymark:worker$/ }, () => ({ path: "./planner.js", external: true }));
    bundler.onResolve({ filter: /^wasm:/ }, ({ path }) => ({ path: path.slice("wasm:".length), namespace: "wasm" }));
    bundler.onLoad({ filter: /./, namespace: "wasm" }, ({ path }) => ({
      contents: execFileSync("xz", [
        "-c",
        "--check=crc32",
        "--lzma2=preset=9e,dict=2MiB,pb=0,lc=4",
        join(modules, `${path}.wasm`),
      ]),
      loader: "base64",
    }));
  },
};

const options = { bundle: true, target: "es2022", plugins: [embedded] };
await build({
  ...options,
  entryPoints: ["src/index.ts"],
  format: "esm",
  minify: true,
  outfile: join(folder, "waymark.js"),
});
const worker = await build({ ...options, entryPoints: ["src/worker.ts"], format: "iife", minify: true, write: false });
writeFileSync(join(folder, "planner.js"), `export default ${JSON.stringify(worker.outputFiles[0]?.text)};\n`);

const manifest = readFileSync("manifest.json", "utf8");
writeFileSync(join(folder, "package.json"), manifest.replace('  "description"', `  "version": "${version}",\n$&`));
