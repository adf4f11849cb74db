// A browser's storage when it is shared, old, cleared, denied or failing.
/* global waymark, orchard, cellar, stored, codeOf, hide, save, second, seen */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { launch, serve } from "./browsers.js";
import { identity, scratch, written } from "./native.js";
import { context, gold, opening, origin, tab } from "./tabs.js";

/** Gives tabs of an origin that has stored nothing. */
async function site(t) {
  const url = `${await serve()}/page.html`;
  return (options) => tab(t, { url, ...options });
}

function consoleOf(page) {
  const lines = [];
  page.on("console", (message) => lines.push(message.text()));
  return lines;
}

const placesIn = (page) =>
  page.evaluate(() =>
    stored(async (store, done) => [...new Set((await done(store.getAllKeys())).map(([place]) => String(place)))]),
  );

test("games on one origin each have their own slots and locks", async (t) => {
  const newTab = await site(t);
  const [first, other] = [await newTab(), await newTab()];
  await opening(first, "slot1");
  const bytes = await first.evaluate(async () => (save.earn("gold", 500), await save.flush(), save.export()));
  const found = await other.evaluate(async (theirs) => {
    const games = async (...given) => (await waymark.listSlots(...given)).map(({ summary }) => summary.game.id);
    const unopened = [await games({ game: "cellar" }), await codeOf(waymark.removeSlot("slot1"))];
    const own = await waymark.open("slot1", cellar);
    await own.close();
    await waymark.copySlot("slot1", "slot2");
    const listed = [await games(), await games("", { game: "orchard" })];
    await waymark.removeSlot("slot1");
    return [
      unopened,
      own.migration.created,
      listed,
      await codeOf(waymark.summarize("slot1")),
      [(await waymark.listDeletedSlots()).length, (await waymark.listDeletedSlots({ game: "orchard" })).length],
      await codeOf(waymark.importSave("slot1", theirs)),
      await codeOf(waymark.open("slot1", cellar, { game: "orchard" })),
      await codeOf(waymark.removeSlot("slot1", { game: "orchard" })),
    ];
  }, bytes);
  const listed = [["cellar", "cellar"], ["orchard"]];
  assert.deepEqual(found, [
    [[], "invalid_input"],
    true,
    listed,
    "not_found",
    [1, 0],
    "other_game",
    "other_game",
    "in_use",
  ]);
  await first.reload();
  const logged = consoleOf(first);
  assert.equal(await first.evaluate(() => codeOf(waymark.listSlots())), "invalid_input");
  assert.equal(await first.evaluate(async () => String((await waymark.open("slot1")).balance("gold"))), "500");
  assert.match(logged.join(), /taking "orchard" to be the game/);
});

// What the first release stored: the orchard's "slot1", with what a fork and a repair set aside, and the cellar's "cave".
const released = JSON.parse(readFileSync("first-release.json", "utf8"));
const storeReleased = (page, records = released.records) =>
  page.evaluate(
    (all) =>
      stored((store) => {
        const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
        for (const { key, bytes } of all) store.put(decode(bytes), key);
      }),
    records,
  );

async function assertWhole(page) {
  assert.deepEqual(identity(written(await page.evaluate(() => waymark.exportSave("slot1")))), released.identity);
  for (const { key, bytes } of released.records.filter((record) => typeof record.key[2] === "string")) {
    const kept = await page.evaluate((name) => waymark.exportSave(`/:indexeddb:/slot1/${name}`), key[2]);
    assert.equal(Buffer.from(kept).toString("base64"), bytes);
  }
}

test("a save of the first release is read where it lies, and moves whole when its own game opens it", async (t) => {
  const newTab = await site(t);
  const [page, other] = [await newTab(), await newTab()];
  await storeReleased(page);
  const names = (game) =>
    page.evaluate(async (id) => (await waymark.listSlots({ game: id })).map((one) => one.name), game);
  assert.deepEqual([await names("orchard"), await names("cellar")], [["slot1"], ["cave"]]);
  await assertWhole(page);
  await other.evaluate(async () => {
    await (await waymark.open("slot1", cellar)).close();
    await waymark.removeSlot("slot1", { forever: true });
  });
  assert.deepEqual(await placesIn(page), ["cave", "slot1"]);

  await opening(page, "slot1");
  assert.equal(await gold(page), released.gold);
  assert.deepEqual(await placesIn(page), ["cave", "orchard,slot1"]);
  await assertWhole(page);
  await other.evaluate(async () => {
    await waymark.removeSlot("cave");
    await waymark.restoreSlot("cave");
    await waymark.removeSlot("cave", { forever: true });
  });
  assert.deepEqual(await placesIn(page), ["orchard,slot1"]);
});

test("a save that a tab of the first release has open is in use to its own game only, and moves afterwards", async (t) => {
  const newTab = await site(t);
  const [old, page] = [await newTab(), await newTab()];
  await storeReleased(old);
  await old.evaluate(
    () => new Promise((held) => navigator.locks.request("waymark:slot1", () => new Promise(() => held()))),
  );
  const codes = await page.evaluate(async () => [
    await codeOf(waymark.open("slot1", cellar)),
    await codeOf(waymark.open("slot1", orchard)),
    await codeOf(waymark.removeSlot("slot1")),
  ]);
  assert.deepEqual(codes, ["none", "in_use", "in_use"]);
  await page.evaluate(() => void (window.second = waymark.open("slot1", orchard, { wait: true })));
  await old.reload();
  assert.equal(await page.evaluate(async () => String((await second).balance("gold"))), released.gold);
  await assertWhole(page);
});

test("a save of the first release that has lost its head, or cannot move, is never taken for a new game", async (t) => {
  const headless = await (await site(t))();
  await storeReleased(
    headless,
    released.records.filter(({ key }) => key[1] !== 0),
  );
  const codes = await headless.evaluate(async () => [
    await codeOf(waymark.open("slot1", cellar)),
    await codeOf(waymark.open("slot1", orchard)),
  ]);
  assert.deepEqual(codes, ["none", "damaged"]);
  await opening(headless, "slot1", { repair: true });
  assert.equal(await gold(headless), released.gold);

  const full = await (await site(t))();
  await storeReleased(full);
  await full.evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await opening(full, "slot1");
  await assertWhole(full);
  await full.evaluate(() => (save.spend("gold", save.balance("gold").sub(3)), save.close()));
  await full.reload();
  await opening(full, "slot1");
  assert.deepEqual([await gold(full), await placesIn(full)], ["3", ["cave", "orchard,slot1"]]);
});

test("what the first release stores after its game has a slot of that name is settled, and neither is lost", async (t) => {
  const page = await (await site(t))();
  await opening(page, "slot1");
  await page.evaluate(() => (save.earn("gems", 2), save.close()));
  await storeReleased(page);
  await opening(page, "slot1");
  assert.deepEqual([await gold(page), await placesIn(page)], [released.gold, ["cave", "orchard,slot1"]]);
  await assertWhole(page);
  const gems = await page.evaluate(async () => {
    await waymark.importSave("other side", save.repairReport.forks[0].file);
    return String((await waymark.open("other side")).balance("gems"));
  });
  assert.equal(gems, "2");
  await page.reload();
  await opening(page, "slot1");
  assert.equal(await page.evaluate(() => save.repairReport.repaired), false);
});

test("a slot that has no room in the bin stays whole, and can be deleted for ever", async (t) => {
  const page = await (await site(t))();
  const browser = await context.newCDPSession(page);
  await browser.send("Storage.overrideQuotaForOrigin", { origin: new URL(page.url()).origin, quotaSize: 400_000 });
  await opening(page, "large");
  const found = await page.evaluate(async () => {
    for (let i = 0; i < 2; ++i) save.store(`noise ${i}`, crypto.getRandomValues(new Uint8Array(60_000)));
    await save.close();
    const refusal = await waymark.removeSlot("large").catch((error) => error.message);
    const { problems } = await waymark.verify("large");
    await waymark.removeSlot("large", { forever: true });
    return [refusal, problems, await waymark.listSlots(), await waymark.listDeletedSlots()];
  });
  assert.match(found[0], /cannot go to the bin, since the browser's storage quota is full.*forever/);
  assert.deepEqual(found.slice(1), [[], [], []]);
});

const clearings = {
  "the site's data is cleared": async (page) =>
    (await context.newCDPSession(page)).send("Storage.clearDataForOrigin", {
      origin: new URL(page.url()).origin,
      storageTypes: "indexeddb",
    }),
  "the records are deleted": (page) => page.evaluate(() => stored((store) => void store.clear())),
};
const moments = {
  "in view": [() => {}, () => save.earn("gold", 1)],
  hidden: [() => (hide(true), new Promise((resolve) => setTimeout(resolve))), () => save.earn("gold", 1)],
  "being hidden": [() => {}, () => (save.earn("gold", 1), hide(true))],
};
for (const [clearing, clear] of Object.entries(clearings)) {
  test(`when ${clearing}, no tab leaves half of a save`, async (t) => {
    const page = await (await site(t))();
    for (const [moment, [before, after]] of Object.entries(moments)) {
      await opening(page, "cleared");
      await page.evaluate(() => (save.earn("gold", 5), save.flush()));
      await page.evaluate(before);
      await clear(page);
      await page.evaluate(after);
      const found = await page.evaluate(async () => [
        await codeOf(save.flush()),
        await waymark.listSlots(),
        await codeOf(save.close({ force: true })),
        hide(false),
      ]);
      assert.deepEqual(found.slice(0, 3), ["displaced", [], "none"], moment);
      await opening(page, "cleared");
      assert.equal(await gold(page), "0", moment);
      await page.evaluate(() => save.close());
    }
  });
}

test("a page that never runs again after it is hidden keeps its last action", async (t) => {
  const page = await (await site(t))();
  await opening(page, "left");
  await page.evaluate(async () => {
    save.earn("gold", 7);
    const { transaction } = IDBDatabase.prototype;
    await new Promise((resolve) => {
      IDBDatabase.prototype.transaction = function (...given) {
        const made = transaction.apply(this, given);
        made.addEventListener("complete", (event) => resolve(event.stopImmediatePropagation()));
        return made;
      };
      hide(true);
    });
  });
  await page.reload();
  assert.deepEqual((await page.evaluate(() => waymark.verify("left", { game: "orchard" }))).problems, []);
  await opening(page, "left");
  assert.equal(await gold(page), "7");
});

test("a tab whose lock is taken away says so at once, and writes no more", async (t) => {
  const newTab = await site(t);
  const [page, other] = [await newTab(), await newTab()];
  await opening(page, "taken");
  await page.evaluate(() => void save.on("health", ({ code }) => (window.seen = code)));
  await other.evaluate(async () => {
    for (const { name } of (await navigator.locks.query()).held)
      await navigator.locks.request(name, { steal: true }, () => {});
  });
  await page.waitForFunction(() => window.seen === "displaced");
  assert.equal(await page.evaluate(() => (save.earn("gold", 9), codeOf(save.flush()))), "displaced");
  await opening(other, "taken");
  assert.equal(await gold(other), "0");
});

test("storage that fails to open is tried again, and never gives a new game", async (t) => {
  const page = await (await site(t))();
  await opening(page, "flaky");
  await page.evaluate(() => (save.earn("gold", 500), save.close()));
  await page.reload();
  const found = await page.evaluate(async () => {
    const { open } = IDBFactory.prototype;
    let failures = Infinity;
    IDBFactory.prototype.open = function (...given) {
      if (failures-- > 0) throw new DOMException("Connection to Indexed Database server lost", "UnknownError");
      return open.apply(this, given);
    };
    const code = await codeOf(waymark.open("flaky", orchard));
    failures = 2;
    return [code, String((await waymark.open("flaky", orchard)).balance("gold"))];
  });
  assert.deepEqual(found, ["io", "500"]);
});

async function assertPlaysInMemory(page) {
  const logged = consoleOf(page);
  await opening(page, "nowhere");
  const found = await page.evaluate(async () => {
    const heard = [];
    save.on("health", ({ code, durable }) => heard.push([code, durable]));
    save.earn("gold", 60);
    return [
      heard,
      save.completed("open_press"),
      await codeOf(save.flush()),
      (await waymark.summarize(await save.export())).seq === save.seq,
      await waymark.listSlots(),
      await codeOf(save.close()),
    ];
  });
  assert.deepEqual(found, [[["io", 0]], true, "io", true, [], "none"]);
  assert.equal(logged.filter((line) => line.includes("nothing is being saved")).length, 1);
}

test("without IndexedDB the game plays in memory, and says so", async (t) =>
  assertPlaysInMemory(await tab(t, { prepare: () => delete window.indexedDB })));

test("so it does where the player has blocked the site's data", async (t) => {
  const profile = scratch();
  mkdirSync(`${profile}/Default`);
  const preferences = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(`${profile}/Default/Preferences`, JSON.stringify(preferences));
  const blocking = await launch(profile);
  t.after(() => blocking.close());
  const page = await blocking.newPage();
  await page.goto(`${origin}/page.html`);
  await assertPlaysInMemory(page);
});

test("a failure goes to the console, unless the game listens for it", async (t) => {
  const page = await (await site(t))();
  const logged = consoleOf(page);
  await page.evaluate(async () => {
    const saves = [await waymark.open("heard", orchard), await waymark.open("unheard", orchard)];
    saves[0].on("health", ({ code }) => (window.seen = code));
    await stored((store) => void store.clear());
    for (const one of saves) await (one.earn("gold", 1), codeOf(one.flush()));
    await new Promise((resolve) => setTimeout(resolve));
  });
  assert.equal(await page.evaluate(() => seen), "displaced");
  assert.match(logged.join("\n"), /^Waymark cannot store "unheard": .* deleted .*$/);
});
