// usage: node desktop.js FOLDER
// What a page of Electron 28 has: IndexedDB, a document, and a Node that gives its modules only through `require`.
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { orchard } from "./games.js";

delete process.getBuiltinModule;
globalThis.require = createRequire(import.meta.url);
globalThis.document = new EventTarget();
globalThis.addEventListener = () => {};
const { listSlots, open } = await import("waymark");
const folder = process.argv[2];
process.chdir(folder);

async function earn(name, options) {
  const save = await open(name, orchard, options);
  save.earn("gold", 1);
  const gold = Number(save.balance("gold"));
  await save.close();
  return gold;
}

assert.deepEqual([await earn("slot1"), await earn("slot1")], [1, 2]);
assert.deepEqual([await earn(join(folder, "absolute")), await earn("asked", { file: true })], [1, 1]);
// An earlier release took a path for a slot's name, and that save still opens.
assert.deepEqual([await earn(join(folder, "released"), { file: false }), await earn(join(folder, "released"))], [1, 2]);
assert.deepEqual((await listSlots(folder, { file: true })).map(({ name }) => name).sort(), ["absolute", "asked"]);
