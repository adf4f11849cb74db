// Node where files follow other rules than here. Each rule is put in front of Node's own functions.
import assert from "node:assert/strict";
import childProcess from "node:child_process";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { orchard } from "./games.js";
import { identity, scratch } from "./native.js";

const refuse = (code) => {
  throw Object.assign(new Error(code), { code });
};
const inodeOf = (path) => fs.statSync(path, { throwIfNoEntry: false })?.ino;

/** An instance of the package of its own, started on that platform. */
async function packageOn(t, platform) {
  const before = Object.getOwnPropertyDescriptor(process, "platform");
  const waymark = await import(`./node_modules/waymark/waymark.js?${encodeURIComponent(t.name)}`);
  Object.defineProperty(process, "platform", { value: platform });
  t.after(() => Object.defineProperty(process, "platform", before));
  await waymark.ready();
  const earn = async (name, gold, options) => {
    const save = await waymark.open(name, orchard, options);
    save.earn("gold", gold);
    const balance = Number(save.balance("gold"));
    await save.close();
    return balance;
  };
  return { ...waymark, earn };
}

/**
 * An open file is not renamed over, and keeps its name if it is deleted. One that is opened exclusively cannot be
 * opened again. The result has the inodes of which the native library has locked a byte, which cannot be read.
 */
function likeWindows(t) {
  const [exclusive, lockedByte] = [0x10000000, 2n ** 62n];
  const { openSync, closeSync, renameSync, unlinkSync, readSync } = fs;
  const [open, locked] = [new Map(), new Set()];
  const holders = (path) => [...open.values()].filter(({ inode }) => inode === inodeOf(path));
  process.env.TMP = scratch();
  t.mock.method(fs, "openSync", (path, flags, ...rest) => {
    if (typeof flags !== "number") return openSync(path, flags, ...rest);
    if (holders(path).some((holder) => (holder.flags | flags) & exclusive)) refuse("EBUSY");
    const descriptor = openSync(path, flags & ~exclusive, ...rest);
    open.set(descriptor, { inode: inodeOf(path), flags });
    return descriptor;
  });
  t.mock.method(fs, "closeSync", (descriptor) => (open.delete(descriptor), closeSync(descriptor)));
  t.mock.method(fs, "renameSync", (from, to) => (holders(to).length > 0 ? refuse("EPERM") : renameSync(from, to)));
  t.mock.method(fs, "unlinkSync", (path) => {
    assert.ok(holders(path).length === 0 || path.includes(".wm-removed-"), `${path} would keep its name`);
    unlinkSync(path);
  });
  t.mock.method(fs, "readSync", (descriptor, ...rest) =>
    rest[3] === lockedByte && locked.has(open.get(descriptor).inode) ? refuse("EBUSY") : readSync(descriptor, ...rest),
  );
  return locked;
}

test("on Windows, a save is imported over, repaired and removed while its files are open", async (t) => {
  likeWindows(t);
  const { earn, copySlot, exportSave, importSave, removeSlot, repair, restoreSlot } = await packageOn(t, "win32");
  const [one, two] = ["one", "two"].map((name) => join(scratch(), name));
  await earn(one, 5);
  await copySlot(one, two);
  await earn(two, 5);
  assert.equal((await importSave(one, await exportSave(two))).outcome, "caught_up");
  fs.truncateSync(one, 100);
  assert.equal((await repair(one)).complete, true);
  fs.truncateSync(`${one}.wm-copy`, 100);
  assert.equal(await earn(one, 1), 11);
  identity(one);
  await removeSlot(two);
  await restoreSlot(two);
  assert.equal(await earn(two, 1), 11);
  await removeSlot(two, { forever: true });
  assert.deepEqual(fs.readdirSync(dirname(two)), []);
});

test("on Windows, a save whose replacement was cut between its two steps is the old one", async (t) => {
  likeWindows(t);
  const { earn, listSlots } = await packageOn(t, "win32");
  const folder = scratch();
  const path = join(folder, "slot");
  await earn(path, 5);
  fs.renameSync(path, `${path}.wm-old`);
  assert.deepEqual(
    (await listSlots(folder)).map(({ name, problem }) => [name, problem]),
    [["slot", undefined]],
  );
  assert.equal(await earn(path, 1), 6);
  assert.deepEqual(fs.readdirSync(folder), ["slot", "slot.wm-copy"]);
});

test("on Windows, Node heeds the native library's lock, and holds the one that that looks for", async (t) => {
  const locked = likeWindows(t);
  const { earn, open } = await packageOn(t, "win32");
  const path = join(scratch(), "slot");
  await earn(path, 5);
  const { dev, ino } = fs.statSync(path);
  locked.add(ino);
  await assert.rejects(open(path, orchard), { code: "in_use" });
  locked.clear();
  const save = await open(path, orchard);
  assert.throws(() => fs.openSync(join(process.env.TMP, `waymark-${dev},${ino}.lock`), 0), { code: "EBUSY" });
  await assert.rejects(open(path, orchard), { code: "in_use" });
  await save.close();
});

test("on NFS, the file that is locked is open for writing", async (t) => {
  const { spawnSync } = childProcess;
  const locking = t.mock.method(childProcess, "spawnSync", (program, words, options) => {
    const flags = /flags:\s*(\d+)/.exec(fs.readFileSync(`/proc/self/fdinfo/${options.stdio[3]}`, "utf8"))[1];
    const isReadOnly = (parseInt(flags, 8) & 3) === 0;
    return isReadOnly ? { status: 65, stderr: "flock: 3: Bad file descriptor" } : spawnSync(program, words, options);
  });
  const { earn } = await packageOn(t, "linux");
  const path = join(scratch(), "slot");
  assert.deepEqual([await earn(path, 5), await earn(path, 1), locking.mock.callCount() > 1], [5, 6, true]);
});

test("on SMB, a locked file is used through the descriptor that holds its lock", async (t) => {
  const [{ spawnSync }, { closeSync }] = [childProcess, fs];
  const holders = new Set();
  t.mock.method(childProcess, "spawnSync", (...given) => (holders.add(given[2].stdio[3]), spawnSync(...given)));
  t.mock.method(fs, "closeSync", (descriptor) => (holders.delete(descriptor), closeSync(descriptor)));
  const isBarred = (descriptor) =>
    [...holders].some((holder) => holder !== descriptor && fs.fstatSync(holder).ino === fs.fstatSync(descriptor).ino);
  for (const name of ["readSync", "writeSync", "ftruncateSync"]) {
    const call = fs[name];
    t.mock.method(fs, name, (...given) => (isBarred(given[0]) ? refuse("EACCES") : call(...given)));
  }
  const { earn } = await packageOn(t, "linux");
  const path = join(scratch(), "slot");
  assert.deepEqual([await earn(path, 5), await earn(path, 1)], [5, 6]);
  identity(path);
});

test("a drive that refuses for a moment is tried again", async (t) => {
  const { earn } = await packageOn(t, "linux");
  const path = join(scratch(), "slot");
  await earn(path, 5);
  const asleep = t.mock.method(fs, "openSync", () => refuse("EHOSTDOWN"));
  await assert.rejects(earn(path, 1), { code: "io" });
  setTimeout(() => asleep.mock.restore());
  assert.equal(await earn(path, 1), 6);
});
