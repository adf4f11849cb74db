// Stats, general conditions, groups and rewinds on the page, in headless Chromium.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DUNGEON, wandering } from "./games.js";
import { currenciesOn, explain, position, replayOf, searchFor, startChromium, textOf, typeMoment, visit } from "./harness.js";

const browser = await startChromium();
after(() => browser.close());
const dungeon = replayOf(DUNGEON);

test("stats, debts and every kind of condition follow the moment", () =>
  visit(browser, `${dungeon.address}#why=goal:master`, async (page) => {
    assert.equal((await currenciesOn(page)).gold.balance, "-15");
    assert.equal(await textOf(page, ".of-stat"), "STATS best_hit 17 kills_rat 3 kills_bat 4");
    assert.equal(await textOf(page, "#why .way > ul"), "✗ stat kills_* 7 of 10 ✓ not (flag cheated) ✗ of these 1 of 2 ✗ flags shell_* 1 of 2 " +
      "✓ gold earned since ascend 45 of 40 ✗ gold balance -15, to be at least 34 (2 x stat best_hit)");
    await typeMoment(page, "7s");
    assert.match(await textOf(page, "#why .way > ul"), /^✗ stat kills_\* 3 of 10 ✗ not \(flag cheated\) .* ✓ gold balance 600/);

    await typeMoment(page, "20s");
    await explain(page, "swift");
    assert.match(await textOf(page, "#why"), /✗ time since ascend 11s, to be at most 5s judged just before .* ✗ time since ascend 9s/);
    await explain(page, "twice");
    assert.match(await textOf(page, "#why"), /was met at .* ✓ on earn gold at least 150; it was 200/);
  }));

test("abandoned play is told apart, and a rewind says what it undid", () =>
  visit(browser, dungeon.address, async (page) => {
    const types = () => page.locator("#events .type").allInnerTexts();
    await searchFor(page, "abandoned");
    assert.deepEqual(await types(), ["earned", "goal_completed", "flag_set", "flag_set"]);
    await page.click("#events .why");
    assert.match(await textOf(page, "#position"), /abandoned/);
    assert.equal((await currenciesOn(page)).gold.balance, "600");

    await page.check("#surviving");
    assert.equal(await searchFor(page, "hoard"), 0);
    assert.equal(await searchFor(page, "souls earned"), 1);
    assert.match(await textOf(page, "#events"), /kept through the rewind/);

    await searchFor(page, "rewound");
    assert.match(await textOf(page, "#events"), /checkpoint quick: gold 600 → 200; cheated set → not set; crown set → not set; rich completed → open/);
    await page.click("#events >> text=Go there");
    assert.equal(await position(page), dungeon.ask("state").checkpoints.quick);
    assert.match(await textOf(page, ".of-checkpoint"), /quick event/);

    await typeMoment(page, "20s");
    await explain(page, "crown");
    assert.match(await textOf(page, "#why"), /Cleared at .* rewound .* all of it held at event \d+ \(0:00:05.000\) abandoned/);
  }));

test("a group is one action, whose members can be stepped through", () =>
  visit(browser, `${dungeon.address}#seq=${dungeon.ask("log", "--type", "grouped").seq + 1}`, async (page) => {
    assert.deepEqual(await page.locator("#events .in-action .nested .type").allInnerTexts(), ["noted", "reset", "balance_set"]);
    assert.equal((await currenciesOn(page)).gold.balance, "0");
    await page.check("#inside");
    assert.equal((await currenciesOn(page)).gold.balance, "200");
  }));

for (const [seed, ...options] of [["5"], ["6", "--merge-past", "1000"]]) {
  test(`in random play ${seed}, verdicts and closest moments are those of the command`, () => {
    const game = replayOf(wandering(Number(seed), 5000), ...options);
    return visit(browser, game.address, async (page) => {
      const seqs = (/** @type {string} */ selector) => page.$$eval(selector, (all) => all.map((one) => Number(one.getAttribute("data-seq"))));
      for (const id of Array.from({ length: 7 }, (_, i) => `goal${i}`)) {
        const [way] = game.ask("why", id).things[0].ways;
        await page.goto(`${game.address}#why=goal:${id}`);
        await page.waitForSelector(`#why h3:has-text("${id}")`);
        assert.deepEqual(await seqs("#why .closest [data-seq]"), [way.closest.seq], id);
        assert.deepEqual(await seqs("#why .checklist [data-seq]"), way.best.map((/** @type {{seq: number}} */ best) => best.seq), id);

        await page.click("#why .closest [data-seq]");
        const lists = await page.$$eval("#why .way > ul", (all) => all.map((list) =>
          [...list.querySelectorAll("li")].filter((line) => parseFloat(line.style.marginLeft) === 0).map((line) => line.className === "met")));
        const verdicts = way.closest.requirements.map((/** @type {{met: boolean}} */ one) => one.met);
        assert.deepEqual(lists.slice(0, 2), [verdicts, verdicts], id);
      }
    });
  });
}
