// The profile in IndexedDB, where the package and not the core opens it.
/* global waymark, dungeon, stored, codeOf, save */
import assert from "node:assert/strict";
import { test } from "node:test";
import { tab } from "./tabs.js";

/** Opens a slot of a game of its own, and gives its kills. */
const opening = (page, game, name) =>
  page.evaluate(
    async ([id, slot]) => {
      window.save = await waymark.open(slot, { ...dungeon, game: { id } });
      return String(save.stat("kills"));
    },
    [game, name],
  );
const killing = (page, count) => page.evaluate((amount) => (save.note("kills", amount), save.close()), count);

test("a second tab reads the profile, and what it plays reaches the other slots", async (t) => {
  const [first, second] = [await tab(t), await tab(t)];
  await opening(first, "tabs", "one");
  await first.evaluate(() => (save.note("kills", 10), save.flush()));
  assert.equal(await opening(second, "tabs", "two"), "10");
  assert.equal(
    await second.evaluate(() => codeOf(waymark.openProfile({ ...dungeon, game: { id: "tabs" } }))),
    "in_use",
  );
  await killing(second, 5);
  await second.evaluate(() => waymark.removeSlot("two", { forever: true }));
  await killing(first, 1);
  assert.equal(await opening(first, "tabs", "three"), "16");
  assert.deepEqual(await first.evaluate(async () => (await waymark.listSlots()).map(({ name }) => name).sort()), [
    "one",
    "three",
  ]);
  const keys = await first.evaluate(() => stored((records, done) => done(records.getAllKeys())));
  assert.doesNotMatch(JSON.stringify(keys), /\.profile\+/);
});

for (const mishap of ["deleted", "overwritten"]) {
  test(`a profile that was ${mishap} is rebuilt from the slots and the bin`, async (t) => {
    const page = await tab(t);
    for (const name of ["one", "two"]) await opening(page, mishap, name).then(() => killing(page, 7));
    await page.evaluate(() => waymark.removeSlot("two"));
    const spoilt = await page.evaluate(
      (how) =>
        stored(async (records, done) => {
          const keys = (await done(records.getAllKeys())).filter((key) =>
            JSON.stringify(key).includes(`.profile:${how}`),
          );
          for (const key of keys)
            await done(how === "deleted" ? records.delete(key) : records.put(new Uint8Array(99), key));
          return keys.length;
        }),
      mishap,
    );
    assert.ok(spoilt > 0);
    assert.equal(await opening(page, mishap, "three"), "14");
  });
}
