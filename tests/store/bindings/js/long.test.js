// A long history in a browser: what the page fetches, what it keeps, and what a worker reads for it.
/* global waymark, perform, save, seen */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as games from "./games.js";
import { identity, written } from "./native.js";
import { context, opening, tab } from "./tabs.js";

/** Notes each chunk that goes to or comes from IndexedDB, without keeping it alive. */
function watchChunks() {
  window.seen = { chunks: [], replies: [] };
  const { get, put } = IDBObjectStore.prototype;
  const note = (key, value) => key[1] === 5 && value && seen.chunks.push(new WeakRef(value));
  IDBObjectStore.prototype.put = function (value, key) {
    note(key, value);
    return put.call(this, value, key);
  };
  IDBObjectStore.prototype.get = function (key) {
    const request = get.call(this, key);
    request.addEventListener("success", () => note(key, request.result));
    return request;
  };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => seen.replies.push(data.message ?? "done"));
    }
  };
}

async function chunksHeld(page) {
  await (await context.newCDPSession(page)).send("HeapProfiler.collectGarbage");
  return page.evaluate(() => seen.chunks.filter((chunk) => chunk.deref()).length);
}

test("an open save drops what is stored, and keeps what a quick-load needs", async (t) => {
  const page = await tab(t, { prepare: watchChunks });
  await opening(page, "dropped");
  const digest = await page.evaluate(async () => {
    let atCheckpoint;
    for (let chunk = 0; chunk < 60; ++chunk, await save.flush()) {
      for (let i = 0; i < 1100; ++i) save.earn("gems", i);
      // A checkpoint brings a snapshot on.
      save.checkpoint(chunk === 20 ? "early" : "late");
      if (chunk === 20) atCheckpoint = save.state().digest;
    }
    return atCheckpoint;
  });
  assert.ok((await page.evaluate(() => seen.chunks.length)) >= 60);
  assert.ok((await chunksHeld(page)) < 8);
  const found = await page.evaluate(async () => {
    const atOnce = [{ seq: save.seq - 500 }, { seq: 10_000 }, { name: "early" }].map(
      (to) => save.perform({ do: "rewind", ...to }).code ?? "ok",
    );
    const back = save.state().digest;
    const { problems } = await waymark.verify("dropped");
    await save.import(await save.export());
    return [atOnce, back, (await save.rewind(10_000)).ok, problems];
  });
  assert.deepEqual(found, [["ok", "io", "ok"], digest, true, []]);
  assert.ok((await chunksHeld(page)) < 12);
});

test("a few large values do not pile up either, and such a slot moves whole", async (t) => {
  const page = await tab(t, { prepare: watchChunks });
  await opening(page, "large");
  const digest = await page.evaluate(async () => {
    const noise = crypto.getRandomValues(new Uint8Array(60_000));
    for (let chunk = 0; chunk < 80; ++chunk, await save.flush()) {
      for (let i = 0; i < 5; ++i) save.store("noise", crypto.getRandomValues(noise));
    }
    return save.state().digest;
  });
  assert.ok((await page.evaluate(() => seen.chunks.length)) >= 80);
  assert.ok((await chunksHeld(page)) < 25);
  const moved = await page.evaluate(async () => {
    await save.close();
    await waymark.removeSlot("large");
    await waymark.restoreSlot("large", { as: "moved" });
    return waymark.verify("moved");
  });
  assert.deepEqual([moved.digest, moved.problems], [digest, []]);
});

/** Goals of each kind that a worker's answer must carry: peaks, counts since a reset, rewards and earlier unlocks. */
const update = {
  ...games.update,
  goal: [
    { ...games.orchard.goal[0], unlocks: { generators: ["press"], knowledge: ["grafting"] } },
    { id: "rich", chapter: true, requires: [{ currency: "gold", amount: "1e9999" }] },
    { id: "hundred", requires: [{ currency: "gold", amount: 100 }], gives: { currencies: { gems: 3 } } },
    { id: "far", requires: [{ stat: "steps", at_least: 1e9, since: "replant" }] },
  ],
};

test("a worker migrates and exports as the page does, which does it where no worker may run", async (t) => {
  const actions = games.play(2500, 37);
  const migrated = async (name, prepare) => {
    const page = await tab(t, { prepare: watchChunks });
    await opening(page, name);
    await page.evaluate(async (lines) => {
      for (let chunk = 0; chunk < 20; ++chunk, await save.flush()) {
        perform(save, lines.splice(0, 125));
        for (let i = 0; i < 800; ++i) save.note("best_rally", i + 800 * chunk + 1e300);
      }
      await save.close();
    }, actions);
    await page.reload();
    await page.evaluate(prepare);
    return page.evaluate(
      async ([slot, rules]) => {
        window.save = await waymark.open(slot, rules);
        return { report: save.migration, bytes: await save.export(), replies: seen.replies };
      },
      [name, update],
    );
  };
  const helped = await migrated("helped", () => {});
  const alone = await migrated("alone", () => {
    const policy = { httpEquiv: "Content-Security-Policy", content: "worker-src 'none'" };
    document.head.append(Object.assign(document.createElement("meta"), policy));
  });
  assert.deepEqual([helped.report.replayed, helped.report.goals_lost.length], [true, 1]);
  assert.deepEqual([helped.replies, alone.replies], [["done", "done"], []]);
  assert.deepEqual(helped.report, alone.report);
  assert.deepEqual(identity(written(helped.bytes)), identity(written(alone.bytes)));
});

test("the worker is asked once, also when the opening takes things from the profile", async (t) => {
  const page = await tab(t, { prepare: watchChunks });
  const sharing = (rules) => ({ ...rules, stat: [...rules.stat, { id: "kills", shared: true }] });
  const found = await page.evaluate(
    async ([before, after]) => {
      for (const [name, chunks] of [
        ["veteran", 20],
        ["novice", 1],
      ]) {
        const game = await waymark.open(name, before);
        for (let chunk = 0; chunk < chunks; ++chunk, await game.flush()) {
          for (let i = 0; i < 800; ++i) game.earn("gems", 1);
          game.note("kills");
        }
        await game.close();
      }
      const game = await waymark.open("veteran", after);
      return [game.migration.replayed, String(game.stat("kills")), seen.replies];
    },
    [sharing(games.orchard), sharing(games.update)],
  );
  assert.deepEqual(found, [true, "21", ["done"]]);
});
