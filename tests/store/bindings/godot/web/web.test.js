// The exports that ./run has made, in Chromium and Firefox.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { launch, postedBy, serve } from "./browsers.js";

const hasThreads = process.env.THREADS === "true";
const headers = hasThreads
  ? { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" }
  : {};
const scratch = () => mkdtempSync(resolve("../scratch-"));
const context = await launch(scratch());
after(() => context.close());

const command = (...words) => JSON.parse(execFileSync(process.env.WAYMARK_COMMAND, [...words, "--json"]));
const query = (suites) => suites.map((name) => `suite=${name}`).join("&");
/** With threads, Godot complains on quitting of one that it never started. The addon has none on the web. */
const isProblem = (line) => /ERROR|WARNING|leaked/.test(line) && !line.includes("a thread that was never started");
const assertClean = (lines) => assert.deepEqual(lines.filter(isProblem), []);

/** Each origin has storage of its own. */
const newOrigin = () => serve(undefined, headers);

async function visit(t, url, prepare) {
  const page = await context.newPage();
  t.after(() => page.close());
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url);
  return page;
}

async function passes(t, origin, game, suites) {
  const page = await visit(t, `${origin}/${game}/index.html?${query(suites)}`);
  const isOver = "window.ended || lines.some((line) => /ERROR|Aborted/.test(line))";
  await page.waitForFunction(isOver, undefined, { timeout: 300_000 });
  const lines = await page.evaluate("lines");
  assertClean(lines);
  assert.match(lines.join("\n"), /ran [1-9]/);
  return lines;
}

/** A tab with puppet.gd. */
async function puppet(t, origin, { game = "tests", prepare } = {}) {
  const page = await visit(t, `${origin}/${game}/index.html?suite=puppet`, prepare);
  const started = () => page.waitForFunction("window.godot");
  await started();
  const run = (expression) => page.evaluate((text) => (window.godot(text), JSON.parse(window.answer)), expression);
  const until = async (expression) => {
    for (const deadline = Date.now() + 60_000; !(await run(expression)); await pause(50))
      assert.ok(Date.now() < deadline, `${expression} did not come about`);
  };
  return {
    page,
    run,
    until,
    stored: () => until("stored == save.state.get_seq()"),
    reload: async () => (assertClean(await page.evaluate("lines")), await page.reload(), started()),
    async kill() {
      const crashed = once(page, "crash");
      (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
      await crashed;
    },
  };
}

test("the library is small, and needs only the C library of a template", (t) => {
  const library = readFileSync(`tests/waymark_godot${hasThreads ? ".threads" : ""}.wasm`);
  const needed = WebAssembly.Module.imports(new WebAssembly.Module(library)).map(({ name }) => name);
  assert.deepEqual(
    needed.filter((name) => /^(_Z|_Unwind|__cxa_(?!atexit)|__cpp|_*emscripten|host|godot)/.test(name)),
    [],
  );
  assert.ok(needed.includes("malloc"));
  const zipped = gzipSync(library).length;
  t.diagnostic(`${zipped} bytes gzipped`);
  assert.ok(zipped < 2_200_000);
});

test("the conformance suite and the interface pass unchanged, and give the command's digest", async (t) => {
  const origin = await newOrigin();
  const suites = "conformance actions signals keeping values savers income profile".split(" ");
  if (hasThreads) suites.push("threads");
  const lines = await passes(
    t,
    origin,
    "tests",
    [...suites, "inventory"].map((name) => `${name}_test`),
  );
  const recorded = `${scratch()}/save`;
  const [rules, play] = ["rules.toml", "play.jsonl"].map((name) => `../project/data/${name}`);
  execFileSync(process.env.WAYMARK_COMMAND, ["record", recorded, "--rules", rules, play]);
  assert.equal(lines.find((line) => line.startsWith("digest ")).split(" ")[1], command("state", recorded).digest);

  await t.test("every file that they left is the same at the next visit", async (t) => {
    const filesIn = (printed) => printed.filter((line) => line.startsWith("file "));
    assert.ok(filesIn(lines).length > 100);
    assert.deepEqual(filesIn(await passes(t, origin, "tests", ["inventory_test"])), filesIn(lines));
  });
});

test("the demo's update", async (t) => passes(t, await newOrigin(), "demo", ["tests/demo_test"]));

test("a reload keeps the last moment, and the game's own changes to the files", async (t) => {
  const { page, run, reload, stored, until } = await puppet(t, await newOrigin());
  for (const name of ["moved", "deleted", "model"]) await run(`[open("user://${name}"), play(7), save.close()]`);
  await run(`[slots.create("binned", RULES), write_settings(), open()]`);
  // Godot has now made its own copies, which must not come back.
  await pause(500);
  await run(`[move("user://moved", "user://elsewhere"), move("user://deleted", ""), slots.remove("binned")]`);
  await run(`[copy("user://model", "user://copied"), open("user://copied"), play(1), open(), store_on_hiding()]`);
  await stored();
  await page.evaluate(() => addEventListener("beforeunload", () => window.godot("play(5)")));
  await reload();
  assert.deepEqual(await run(`[exists("user://slot.waymark"), exists("user://moved"), exists("user://deleted")]`), [
    true,
    false,
    false,
  ]);
  assert.deepEqual(await run(`[exists("user://settings.cfg"), slots.list().size(), slots.list_deleted().size()]`), [
    true,
    0,
    1,
  ]);
  assert.deepEqual(await run(`[open("user://elsewhere"), gold(), open("user://copied"), gold()]`), ["ok", 7, "ok", 8]);
  assert.deepEqual(await run(`[open(), gold(), save.get_value("left_at"), file.verify().problems]`), ["ok", 5, 5, []]);

  await t.test("a download is a save for the command, and an upload takes it back", async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), run("save.offer_download()")]);
    const path = `${scratch()}/${download.suggestedFilename()}`;
    await download.saveAs(path);
    assert.match(path, /slot[.]waymark$/);
    assert.equal(command("state", path).digest, await run("save.get_state().digest"));
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      run("[save.start_over(), keep(file.request_upload())]"),
    ]);
    await chooser.setFiles(path);
    await until("results.size()");
    assert.deepEqual((await run("[gold(), save.import_from(results[0], 3), gold()]")).toSpliced(1, 1), [0, 5]);
  });

  await t.test("a commit costs by the change, also when Godot stores user://", async () => {
    await run("[grow(1000), open(), write_settings()]");
    await stored();
    await pause(1000);
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      window.written = 0;
      IDBObjectStore.prototype.put = function (value, key) {
        window.written += (value.contents ?? value).length ?? 0;
        return put.call(this, value, key);
      };
    });
    const sizes = [];
    while (sizes.length < 9) {
      await run("[play(1), write_settings()]").then(stored);
      sizes.push(await page.evaluate("[written, (written = 0)][0]"));
    }
    t.diagnostic(`bytes of each commit, beside a megabyte of history: ${sizes}`);
    // One of them may pad the save's tail.
    const [least, , , , , , , most] = sizes.toSorted((a, b) => a - b);
    assert.ok(least > 0 && most < 20_000);
  });
});

test("a second tab is refused until the first has closed its save or been killed, and another game is apart", async (t) => {
  const origin = await newOrigin();
  const first = await puppet(t, origin);
  await first.run("[open(), play(3)]").then(first.stored);
  const second = await puppet(t, origin);
  assert.deepEqual(await second.run(`[open(), save.get_error(), open("user://new")]`), ["in_use", 22, "in_use"]);
  const namesake = await puppet(t, origin, { game: "namesake" });
  assert.deepEqual(await namesake.run("[open(), gold(), play(50)]"), ["ok", 0, null]);

  await first.run("[play(1), save.close()]");
  await second.until(`open() == "ok"`);
  assert.equal(await second.run("gold()"), 4);
  await second.run("play(6)").then(second.stored);
  assert.equal(await first.run("open()"), "in_use");

  await second.run("play_on()");
  await second.until("gold() > 200");
  const [reached, seq] = await second.run("[gold(), save.state.get_seq()]");
  await second.until(`stored >= ${seq}`);
  await second.kill();
  await first.until(`open() == "ok"`);
  const [gold, gems, problems] = await first.run(`[gold(), save.balance("gems").to_int(), file.verify().problems]`);
  assert.ok(gold >= reached, `${gold} of ${reached}`);
  assert.deepEqual([gems, problems], [gold, []]);
});

test("a full quota shows in health while the game plays on, and all is stored once there is room", async (t) => {
  const origin = await newOrigin();
  const blank = await visit(t, `${origin}/package.json`);
  const browser = await context.newCDPSession(blank);
  await browser.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 300_000 });
  const { page, run, until, stored, reload } = await puppet(t, origin);
  await run("[open(), grow(400)]");
  await until("healths.size()");
  const cannotWrite = 13;
  assert.deepEqual(await run("[save.get_health(), save.flush(), save.close(), play(2), gold()]"), [
    cannotWrite,
    cannotWrite,
    cannotWrite,
    null,
    2,
  ]);
  await Promise.all([page.waitForEvent("download"), run("save.offer_download()")]);
  await browser.send("Storage.overrideQuotaForOrigin", { origin });
  await stored();
  await until("healths.size() == 2");
  assert.deepEqual(await run("healths"), [
    [cannotWrite, "the browser's storage quota is full"],
    [0, ""],
  ]);
  await reload();
  assert.deepEqual(await run("[open(), gold()]"), ["ok", 2]);

  await t.test("clearing the site's data displaces the save", async () => {
    await stored();
    await browser.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await run("play(1)");
    await until("healths.size()");
    assert.deepEqual(await run("[save.get_health(), save.get_error_code(), save.close()]"), [9, "displaced", 0]);
  });
});

test("storage that is denied plays in memory, and storage that fails starts no new game", async (t) => {
  const refusing = (name) => `{
    const { open } = IDBFactory.prototype;
    window.isRefusing = true;
    IDBFactory.prototype.open = function (database, version) {
      if (database === "waymark" && isRefusing) throw new DOMException("no", "${name}");
      return open.call(this, database, version);
    };
  }`;
  const denied = await puppet(t, await newOrigin(), { prepare: refusing("SecurityError") });
  assert.deepEqual(await denied.run("[open(), play(2), open(), gold()]"), ["ok", null, "ok", 2]);
  await denied.until("healths.size()");
  assert.match((await denied.run("healths"))[0][1], /nothing is being saved/);

  const failing = await puppet(t, await newOrigin(), { prepare: refusing("UnknownError") });
  assert.equal(await failing.run("open()"), "io");
  await failing.page.evaluate("isRefusing = false");
  await failing.until(`open() == "ok"`);
});

test("Firefox plays the conformance suite, and finds its save after a reload", async (t) => {
  const page = `tests/index.html?post=returning_test&${query(["conformance_test", "leaving_test"])}`;
  const lines = await postedBy(t, "Firefox", page, scratch(), headers);
  assertClean(lines.filter((line) => !/WebGL/.test(line)));
  assert.deepEqual(
    lines.filter((line) => line.startsWith("ran ")),
    ["ran 2 tests", "ran 1 tests"],
  );
});
