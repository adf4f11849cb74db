import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { importSave, listSlots, open } from "waymark";
import { cellar, orchard, perform, play } from "./games.js";
import { command, identity, recorded, scratch, written } from "./native.js";
import { scenarios } from "./scenarios.js";

const newPath = () => join(scratch(), "slot.waymark");
const program = (body) => [
  "--input-type=module",
  "-e",
  `import { open } from "waymark"; import { orchard } from "./games.js"; ${body}`,
];

for (const [name, scenario] of Object.entries(scenarios)) test(name, () => scenario(newPath()));

test("the same play gives the command's digest and history hash, and saves go both ways", async () => {
  const actions = play(6000, 17);
  const expected = identity(recorded(orchard, actions));
  const path = newPath();
  const save = await open(path, orchard);
  perform(save, actions);
  assert.deepEqual(identity(written(await save.export())), expected);
  await save.close();
  assert.deepEqual(identity(path), expected);

  const begun = recorded(orchard, actions.slice(0, 3000));
  const continued = await open(begun, orchard);
  perform(continued, actions.slice(3000));
  await continued.close();
  assert.equal(identity(begun).digest, expected.digest);
});

test("the command and Node keep each other out", async () => {
  const path = newPath();
  const save = await open(path, orchard);
  assert.match(command(["record", path, "-"], "").stderr, /in use/);
  await save.close();
  const other = spawn(process.env.WAYMARK_COMMAND, ["record", path, "--ack", "-"]);
  other.stdin.write('{"do":"earn","currency":"gold","amount":3}\n');
  await once(other.stdout, "data");
  await assert.rejects(open(path, orchard), { code: "in_use" });
  other.stdin.end();
  const again = await open(path, orchard, { wait: true });
  assert.equal(String(again.balance("gold")), "3");
  await again.close();
});

test("a program that ends without closing keeps its play, and is not kept running", async () => {
  const path = newPath();
  const ran = spawnSync(
    process.execPath,
    program(`const save = await open(${JSON.stringify(path)}, orchard); await save.why("gold"); save.earn("gold", 5);`),
    { timeout: 120_000 },
  );
  assert.deepEqual([ran.status, String(ran.stderr)], [0, ""]);
  assert.equal(JSON.parse(command(["state", path, "--json"]).stdout).currencies.gold.balance, "5");
});

test("a killed program keeps what it flushed", async () => {
  const path = newPath();
  const ran = spawnSync(
    process.execPath,
    program(
      `const save = await open(${JSON.stringify(path)}, orchard); save.earn("gold", 5); await save.flush(); process.kill(process.pid, "SIGKILL");`,
    ),
  );
  assert.equal(ran.signal, "SIGKILL");
  const save = await open(path, orchard);
  assert.equal(String(save.balance("gold")), "5");
  await save.close();
});

const earnIn = async (path, gold, options) => {
  const save = await open(path, orchard, options);
  save.earn("gold", gold);
  const found = { gold: Number(save.balance("gold")), ...save.repairReport };
  await save.close();
  return found;
};

test("damage is mended if that costs nothing, and otherwise only when asked", async () => {
  const path = newPath();
  await earnIn(path, 1);
  await earnIn(path, 10);
  writeFileSync(path, readFileSync(path).fill(0, 100, 200));
  const { gold, repaired, complete } = await earnIn(path, 100);
  assert.deepEqual([gold, repaired, complete], [111, true, true]);
  const save = await open(path, orchard);
  for (let i = 0; i < 9000; ++i) save.earn("gems", i + 1);
  await save.close();
  for (const file of [path, `${path}.wm-copy`]) truncateSync(file, Math.floor(statSync(file).size * 0.8));
  await assert.rejects(open(path, orchard), { code: "damaged" });
  const shortened = await earnIn(path, 1, { repair: true });
  assert.deepEqual([shortened.gold, shortened.complete], [112, false]);
});

test("opening takes a conflicted copy that is ahead, passes over an older file, and bins a deleted game", async () => {
  const path = newPath();
  const [conflicted, elsewhere] = [
    path.replace("slot.waymark", "slot.sync-conflict-20240101-120000-ABCDEFG.waymark"),
    newPath(),
  ];
  await earnIn(path, 1);
  const older = readFileSync(path);
  writeFileSync(elsewhere, older);
  await earnIn(elsewhere, 10);
  writeFileSync(conflicted, readFileSync(elsewhere));
  assert.deepEqual(
    (await listSlots(dirname(path))).map(({ name }) => name),
    ["slot.waymark"],
  );
  const ahead = await earnIn(path, 100);
  assert.deepEqual([ahead.gold, ahead.gathered, existsSync(conflicted)], [111, [ahead.taken], false]);

  writeFileSync(path, older);
  const passed = await earnIn(path, 1000);
  assert.equal(passed.gold, 1111);
  await importSave(path, passed.passed_over, { keep: "restore" });
  assert.equal((await earnIn(path, 2)).gold, 3);

  rmSync(path);
  const anew = await earnIn(path, 5);
  assert.equal(anew.gold, 5);
  await importSave(path, anew.binned, { keep: "restore" });
  assert.equal((await earnIn(path, 1)).gold, 4);
});

test("a link that leads nowhere starts no new game", async () => {
  const path = newPath();
  symlinkSync(join(dirname(path), "unplugged/slot"), path);
  await assert.rejects(open(path, orchard), { code: "io" });
});

test("an import keeps a save's permissions", async () => {
  const [path, ahead] = [newPath(), newPath()];
  await earnIn(path, 1);
  writeFileSync(ahead, readFileSync(path));
  await earnIn(ahead, 1);
  chmodSync(path, 0o600);
  assert.equal((await importSave(path, readFileSync(ahead))).outcome, "caught_up");
  assert.deepEqual(
    [path, `${path}.wm-copy`].map((file) => statSync(file).mode & 0o777),
    [0o600, 0o600],
  );
});

test("another game's file is refused", () =>
  assert.rejects(open(recorded(orchard, play(5, 3)), cellar), { code: "other_game" }));

test("closing frees what a save took", () => {
  const ran = spawnSync(
    process.execPath,
    program(`
    let memory;
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => {
      const made = await instantiate(...given);
      if (made.instance?.exports.waymark_open) memory = made.instance.exports.memory;
      return made;
    };
    const sizes = [];
    for (let round = 0; round < 30; ++round) {
      const save = await open("slot", orchard, { memory: true, migrators: [{ name: "m", run: () => [] }] });
      save.earn("gold", 1);
      save.set("text", "x".repeat(100_000));
      save.state();
      await save.export();
      await save.close();
      if (round % 15 === 14) sizes.push(memory.buffer.byteLength);
    }
    console.log(sizes[1] - sizes[0]);`),
    { encoding: "utf8" },
  );
  assert.equal(ran.stdout + ran.stderr, "0\n");
});

test("a game that only saves downloads 1.5 MB or less, gzipped", (t) => {
  const size = (file) => gzipSync(readFileSync(`node_modules/waymark/${file}`)).length;
  t.diagnostic(`waymark.js ${size("waymark.js")} bytes, planner.js ${size("planner.js")} bytes`);
  assert.ok(size("waymark.js") <= 1_500_000);
});
