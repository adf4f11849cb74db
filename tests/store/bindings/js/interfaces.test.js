// The package in the pages that games really have: classic scripts, desktop shells, React, Vue and TypeScript.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import { cellar } from "./games.js";
import { identity, scratch } from "./native.js";
import { origin, tab } from "./tabs.js";

test("a page that is opened from a file saves and gives hints, with one classic script", async (t) => {
  const folder = scratch();
  copyFileSync("node_modules/waymark/waymark.global.js", join(folder, "waymark.global.js"));
  const script = `Waymark.open("file", ${JSON.stringify(cellar)}).then(async (save) => {
    save.perform((await save.hint()).next);
    await save.flush();
    document.title = save.place() + " " + save.carried("key");
  });`;
  writeFileSync(join(folder, "index.html"), `<script src="waymark.global.js"></script><script>${script}</script>`);
  const page = await tab(t, { url: pathToFileURL(join(folder, "index.html")).href });
  await page.waitForFunction(() => document.title === "attic 0");
  await page.reload();
  await page.waitForFunction(() => document.title === "attic 1");
});

test("no script has a lookbehind, which Safari before 16.4 cannot parse", () => {
  for (const file of ["waymark.js", "waymark.global.js"])
    assert.equal(/\(\?<[=!]/.test(readFileSync(`node_modules/waymark/${file}`, "utf8")), false, file);
});

test("a desktop page with an older Node keeps slots in IndexedDB, and paths in files", () => {
  const folder = scratch();
  const ran = spawnSync(process.execPath, ["desktop.js", folder], { encoding: "utf8", timeout: 120_000 });
  assert.equal(ran.status, 0, ran.stderr);
  for (const file of ["absolute", "asked"]) identity(join(folder, file));
  assert.deepEqual(
    ["slot1", "released"].map((name) => existsSync(join(folder, name))),
    [false, false],
  );
  assert.match(ran.stderr, /released" looks like a path/);
});

test("a page without files refuses a path, unless told that it is a slot's name", async (t) => {
  const page = await tab(t);
  const codes = await page.evaluate(async () => {
    const { codeOf, orchard, waymark } = window;
    const opened = (name, options) => codeOf(waymark.open(name, orchard, options).then((save) => save.close()));
    const refused = [await opened("C:\\saves\\one"), await opened("/saves/one"), await opened("one", { file: true })];
    return [...refused, await opened("/saves/one", { file: false }), await opened("saves/one.waymark")];
  });
  assert.deepEqual(codes, ["invalid_input", "invalid_input", "invalid_input", "none", "none"]);
});

for (const framework of ["react", "vue"]) {
  test(`a ${framework} page shows the save, and draws again only what has changed`, async (t) => {
    const define = { "process.env.NODE_ENV": '"development"' };
    const entryPoints = [`${framework}-page.js`];
    buildSync({ entryPoints, bundle: true, format: "esm", external: ["waymark"], define, outdir: "bundled" });
    const page = await tab(t, { url: `${origin}/page.html` });
    const complaints = [];
    page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
    await page.evaluate((path) => import(path).then(() => {}), `./bundled/${framework}-page.js`);
    const button = (name) => page.getByRole("button", { name, exact: true });
    await button("0 gold, 0%").waitFor();
    const drawn = await page.evaluate(() => window.gemsDrawn);
    await button("0 gold, 0%").click();
    await button("25 gold, 50%").click();
    await button("50 gold, 100%").waitFor();
    await page.getByText("0 gems").waitFor();
    assert.deepEqual([await page.evaluate(() => window.gemsDrawn), complaints], [drawn, []]);
  });
}

test("TypeScript knows the ids and keys of the rules", () => {
  const words = "--noEmit --strict --target es2022 --module nodenext --typeRoots /dev/null typed.ts".split(" ");
  const ran = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", ...words], { encoding: "utf8" });
  assert.equal(ran.status, 0, ran.stdout + ran.stderr);
});
