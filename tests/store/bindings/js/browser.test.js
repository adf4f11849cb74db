/* global waymark, orchard, update, perform, stored, codeOf, save, second, seen */
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { build, createServer, preview } from "vite";
import { serve } from "./browsers.js";
import * as games from "./games.js";
import { identity, recorded, written } from "./native.js";
import { scenarios } from "./scenarios.js";
import { context, gold, opening, tab } from "./tabs.js";

async function crash(page) {
  const crashed = once(page, "crash");
  (await context.newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
}

test("the scenarios", async (t) => {
  const page = await tab(t);
  for (const name of Object.keys(scenarios)) {
    await t.test(name, () => page.evaluate(async (one) => (await import("./scenarios.js")).scenarios[one](one), name));
  }
});

test("the same play gives the command's digest and history hash, and exports go both ways", async (t) => {
  const actions = games.play(6000, 29);
  const native = recorded(games.orchard, actions);
  const page = await tab(t);
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await opening(page, "parity");
  const exported = await page.evaluate(async (text) => {
    for (const lines = JSON.parse(text); lines.length > 0; await save.flush()) perform(save, lines.splice(0, 70));
    return save.export();
  }, JSON.stringify(actions));
  assert.deepEqual(identity(written(exported)), identity(native));
  const imported = await page.evaluate(
    async (bytes) => {
      await waymark.importSave("from the command", bytes);
      const { digest, summary } = await waymark.verify("from the command");
      return { digest, hash: summary.history_hash };
    },
    new Uint8Array(readFileSync(native)),
  );
  assert.deepEqual(imported, identity(native));
  assert.deepEqual(requests, [], "saving loads no planner");
});

test("a commit is one strict transaction, made by itself, and at once when the page is hidden", async (t) => {
  const page = await tab(t, {
    prepare: () => {
      window.seen = { asked: 0, writes: [] };
      navigator.storage.persist = async () => ++seen.asked > 0;
      const { transaction } = IDBDatabase.prototype;
      IDBDatabase.prototype.transaction = function (...given) {
        const made = transaction.apply(this, given);
        const write = { durability: made.durability, complete: false };
        if (made.mode === "readwrite") seen.writes.push(write);
        made.addEventListener("complete", () => (write.complete = true));
        return made;
      };
    },
  });
  await opening(page, "commits");
  const flushed = await page.evaluate(async () => {
    seen.writes.length = 0;
    for (let i = 0; i < 10_000; ++i) save.earn("gold", 1);
    const during = seen.writes.length;
    await save.flush();
    return [during, structuredClone(seen), save.health().durable === save.seq, save.health().persistent];
  });
  assert.deepEqual(flushed, [0, { asked: 1, writes: [{ durability: "strict", complete: true }] }, true, true]);

  await page.evaluate(() => save.earn("gold", 1));
  await page.waitForFunction(() => save.health().durable === save.seq);
  const whenHidden = await page.evaluate(async () => {
    save.earn("gold", 1);
    const before = seen.writes.length;
    Object.defineProperty(document, "visibilityState", { value: "hidden" });
    document.dispatchEvent(new Event("visibilitychange"));
    for (let microtask = 0; microtask < 5; ++microtask) await null;
    return seen.writes.length - before;
  });
  assert.equal(whenHidden, 1);
});

/** Runs in the page, and lists the durability of each transaction that writes in `seen`. */
function watchDurability() {
  window.seen = [];
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    const made = transaction.apply(this, given);
    if (made.mode === "readwrite") seen.push(made.durability);
    return made;
  };
}

test("between packing a commit and its transaction, nothing is lost or made less durable", async (t) => {
  const page = await tab(t, { prepare: watchDurability });
  await opening(page, "steps");
  await page.evaluate(() => {
    /** Earns, and runs `work` right after the task that packs that. */
    window.inTheGap = (work) => {
      const plain = setTimeout;
      seen.length = 0;
      return new Promise((resolve) => {
        window.setTimeout = (next, delay) => {
          if (delay === undefined) {
            window.setTimeout = plain;
            queueMicrotask(() => (resolve(seen.length), work()));
          }
          return plain(next, delay);
        };
        save.earn("gold", 1);
      });
    };
  });
  const meanwhile = {
    "an action": () => window.inTheGap(() => save.earn("gold", 1)),
    "a flush": () => window.inTheGap(() => save.flush()),
    "hiding the page": () => window.inTheGap(() => window.hide(true)),
  };
  for (const [what, play] of Object.entries(meanwhile)) {
    assert.equal(await page.evaluate(play), 0, what);
    await page.waitForFunction(() => save.health().durable === save.seq);
    assert.deepEqual(await page.evaluate(() => [...new Set(seen)]), ["strict"], what);
  }
  await page.reload();
  await opening(page, "steps");
  assert.equal(await gold(page), "4");
});

test("income alone is stored without a sync, until its interval has passed", async (t) => {
  const page = await tab(t, { prepare: watchDurability });
  const accrueWith = async (incomeSyncMs) => {
    await opening(page, "income", { incomeSyncMs });
    await page.evaluate(() => {
      seen.length = 0;
      save.accrue("gold", 1);
    });
    await page.waitForFunction(() => seen.length > 0);
  };
  await accrueWith(3_600_000);
  assert.deepEqual(await page.evaluate(() => [seen, save.health().durable < save.seq]), [["relaxed"], true]);
  await page.evaluate(() => save.flush());
  assert.deepEqual(await page.evaluate(() => seen), ["relaxed", "strict"]);
  await page.evaluate(() => save.close());

  await accrueWith(500);
  await page.waitForFunction(() => seen.at(-1) === "strict");
  assert.equal(await gold(page), "2");
});

test("a reload keeps the last action before the page goes", async (t) => {
  const page = await tab(t);
  await opening(page, "reload");
  await Promise.all([
    page.waitForEvent("load"),
    page.evaluate(() => {
      addEventListener("beforeunload", () => save.earn("gold", 1));
      addEventListener("pagehide", () => save.earn("gold", 10));
      location.reload();
    }),
  ]);
  await opening(page, "reload");
  // The browser may drop a transaction that starts in pagehide and has to wait for another.
  assert.match(await gold(page), /^(1|11)$/);
});

test("a second tab gets in_use, and takes over with whole actions when the first is killed", async (t) => {
  const [first, other] = [await tab(t), await tab(t)];
  await opening(first, "shared");
  assert.equal(await other.evaluate(() => codeOf(waymark.open("shared", orchard))), "in_use");
  await other.evaluate(() => void (window.second = waymark.open("shared", orchard, { wait: true })));
  const flushed = await first.evaluate(async () => {
    const pair = ["gold", "gems"].map((currency) => ({ do: "earn", currency, amount: 1 }));
    let count = 0;
    const burst = () => {
      for (let i = 0; i < 150; ++i) count += Number(save.group(pair).ok);
    };
    for (let i = 0; i < 20; ++i, await save.flush()) burst();
    setInterval(() => (burst(), save.flush()));
    return count;
  });
  await crash(first);
  const [earned, gems, problems] = await other.evaluate(async () => {
    const taken = await second;
    return [Number(taken.balance("gold")), Number(taken.balance("gems")), (await waymark.verify("shared")).problems];
  });
  assert.ok(flushed === 3000 && earned >= flushed);
  assert.deepEqual([gems, problems], [earned, []]);
});

test("without Web Locks, the tab that writes second is displaced and mixes nothing in", async (t) => {
  const prepare = () => delete Navigator.prototype.locks;
  const [first, other] = [await tab(t, { prepare }), await tab(t, { prepare })];
  await opening(first, "insecure");
  await opening(other, "insecure");
  const earn = (page, count) => page.evaluate((some) => (save.earn("gold", some), codeOf(save.flush())), count);
  assert.deepEqual([await earn(first, 1), await earn(other, 20), await earn(first, 2)], ["none", "displaced", "none"]);
  await first.reload();
  await opening(first, "insecure");
  assert.deepEqual([await gold(first), await other.evaluate(() => save.health().code)], ["3", "displaced"]);
});

test("a full quota shows in health while the game plays on, and all is stored once there is room", async (t) => {
  const own = await serve();
  const page = await tab(t, { url: `${own}/page.html` });
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: own, quotaSize: 200_000 });
  await opening(page, "quota");
  const full = await page.evaluate(async () => {
    window.seen = [];
    save.on("health", (health) => seen.push(health.ok || health.message));
    for (let i = 0; i < 30; ++i)
      save.set(`noise ${i}`, btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(30_000)))));
    const flushed = await codeOf(save.flush());
    return [
      flushed,
      save.earn("gold", 5).ok,
      await codeOf(save.close()),
      save.earn("gold", 1).ok,
      (await waymark.summarize(await save.export())).seq === save.seq,
    ];
  });
  assert.deepEqual(full, ["io", true, "io", true, true]);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: own });
  await page.waitForFunction(() => save.health().durable === save.seq);
  assert.deepEqual(await page.evaluate(() => seen), ["the browser's storage quota is full", true]);
  await page.reload();
  await opening(page, "quota");
  assert.equal(await gold(page), "6");
});

test("each record, damaged or gone, is noticed or harmless, and never makes a new game", async (t) => {
  const page = await tab(t);
  const outcomes = await page.evaluate(async () => {
    const game = await waymark.open("damage", orchard);
    for (const count of [5000, 3, 3]) {
      for (let i = 0; i < count; ++i) game.earn("gold", 1);
      await game.flush();
    }
    game.accrue("gems", 1);
    await game.flush();
    const { digest } = game.state();
    const all = IDBKeyRange.bound([["orchard", "damage"]], [["orchard", "damage"], []]);
    const [keys, values] = await stored((store, done) =>
      Promise.all([done(store.getAllKeys(all)), done(store.getAll(all))]),
    );
    await game.close();
    const harms = [
      (bytes) => bytes.map((byte, at) => (at === bytes.length >> 1 ? ~byte : byte)),
      (bytes) => bytes.slice(0, -1),
      () => "text",
      () => undefined,
    ];
    const found = new Set();
    for (const victim of keys.keys()) {
      for (const harm of harms) {
        await stored((store) => {
          store.delete(all);
          for (const [at, key] of keys.entries()) {
            const value = at === victim ? harm(values[at]) : values[at];
            if (value !== undefined) store.put(value, key);
          }
        });
        found.add(
          await waymark.open("damage", orchard).then(
            async (opened) => (await opened.close(), opened.state().digest === digest ? "whole" : "wrong"),
            (error) => error.code,
          ),
        );
      }
    }
    // Without its head, a save can be mended whole.
    await stored((store) => keys.map((key, at) => (at === 0 ? store.delete(key) : store.put(values[at], key))));
    const listed = (await waymark.listSlots()).find(({ name }) => name === "damage").problem.code;
    const mended = await waymark.open("damage", orchard, { repair: true });
    return [
      keys.length >= 5,
      [...found].sort(),
      listed,
      String(mended.balance("gold")),
      (await waymark.exportSave(mended.repairReport.set_aside)).length > 0,
    ];
  });
  // Opening mends what costs nothing, such as the snapshot of the last closing.
  assert.deepEqual(outcomes, [true, ["damaged", "whole"], "damaged", "5006", true]);
});

test("opening a long history fetches its end; a rewind or a migration fetches the rest", async (t) => {
  const page = await tab(t, {
    prepare: () => {
      window.seen = { bytes: 0 };
      const { get } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.get = function (key) {
        const request = get.call(this, key);
        request.addEventListener("success", () => (seen.bytes += request.result?.length ?? 0));
        return request;
      };
    },
  });
  await opening(page, "long");
  const size = await page.evaluate(async () => {
    for (let i = 1; i <= 500_000; ++i) {
      save.earn("gems", (i * 7919) % 100_003);
      if (i === 100_000) save.checkpoint("early");
    }
    await save.flush();
    return (await save.export()).length;
  });
  await page.reload();
  await opening(page, "long");
  assert.ok((await page.evaluate(() => seen.bytes)) < size / 4);
  const rewound = await page.evaluate(async () => {
    const outcomes = [
      save.perform({ do: "rewind", name: "early" }).ok,
      save.perform({ do: "rewind", seq: 300_000 }).code,
      (await save.rewind(300_000)).ok,
    ];
    const same = (await save.stateAt(300_000)).digest === save.state().digest;
    await save.close();
    let runs = 0;
    const migrators = [{ name: "count", run: () => void ++runs }];
    await (await waymark.open("long", orchard, { migrators })).close();
    return [...outcomes, same, runs, (await waymark.open("long", update)).migration.replayed];
  });
  assert.deepEqual(rewound, [true, "io", true, true, 1, true]);
});

test("it works with Vite as it comes, served and built", async (t) => {
  mkdirSync("vite-game", { recursive: true });
  writeFileSync("vite-game/index.html", '<script type="module" src="./main.js"></script>');
  writeFileSync(
    "vite-game/main.js",
    `import { open } from "waymark";
    open("vite", ${JSON.stringify(games.cellar)}).then((save) => save.hint()).then((hint) => (document.title = hint.next.place));`,
  );
  const settings = {
    root: "vite-game",
    logLevel: "error",
    server: { host: "127.0.0.1", port: 0 },
    preview: { host: "127.0.0.1", port: 0 },
  };
  const serving = async () => (await createServer(settings)).listen();
  const building = async () => (await build(settings), preview(settings));
  for (const start of [serving, building]) {
    const server = await start();
    t.after(() => server.close());
    const page = await tab(t, { url: server.resolvedUrls.local[0] });
    await page.waitForFunction(() => document.title === "attic");
  }
});

test("the tutorial prints what it says, also when it is run again", async (t) => {
  writeFileSync("tutorial/index.html", '<link rel="icon" href="data:,"><script type="module" src="game.js"></script>');
  mkdirSync("tutorial/public");
  for (const name of ["rules.toml", "rules-1.1.toml"]) renameSync(`tutorial/${name}`, `tutorial/public/${name}`);
  const server = await createServer({ root: "tutorial", logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  const expected = readFileSync("tutorial/expected.txt", "utf8").trimEnd().split("\n");
  const page = await tab(t);
  const logged = [];
  page.on("console", (message) => message.type() === "debug" || logged.push(message.text()));
  for (const run of ["first", "second"]) {
    const ended = page.waitForEvent("console", () => logged.length === expected.length);
    await page.goto(`${server.resolvedUrls.local[0]}?${run}`);
    await ended;
    assert.deepEqual(logged.splice(0), expected);
  }
});

test("the README's script plays, and its save is there after a reload", async (t) => {
  const page = await tab(t);
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  const play = () => page.evaluate(async () => (await import("./readme.js")).save.flush());
  await play();
  await page.reload();
  await play();
  assert.deepEqual(logged, ["completed open_press", "15 gold", "30 gold"]);
});
