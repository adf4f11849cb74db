// What the page answers where features meet, and small things that could mislead, in headless Chromium.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { BANK, dice } from "./games.js";
import { currenciesOn, explain, pointOn, position, replayOf, searchFor, startChromium, textOf, typeMoment, visit, waymark } from "./harness.js";

/** @import { Game } from "./harness.js" */

const browser = await startChromium();
after(() => browser.close());

const game = { id: "made-up", version: "1" };
const earn = (/** @type {number | string} */ amount, currency = "gold", why = "") => ({ do: "earn", currency, amount, why });
const spend = (/** @type {number} */ amount, currency = "gold", why = "") => ({ do: "spend", currency, amount, why });

/** @type {Game} */
const QUICK_LOAD = [{
  rules: {
    game,
    currency: [{ id: "gold" }, { id: "gems", rewind: false }],
    generator: [{ id: "statue", starts_unlocked: false, starts_available: false }],
    goal: [{ id: "famous", rewind: false, requires: [{ currency: "gold", amount: 100 }], unlocks: { generators: ["statue"] } }],
  },
  actions: [
    earn(10, "gold", "wages"), earn(9, "gems"), { do: "checkpoint", name: "quick" },
    earn(200, "gold", "hoard"), spend(4, "gems", "skin"), { do: "rewind", name: "quick" },
  ].map((action, i) => ({ t: 1000 * (i + 1), ...action })),
}];

test("what outlasts a rewind is kept in the list and in the answers, and the rest is apart", () =>
  visit(browser, `${replayOf(QUICK_LOAD).address}#surviving=1`, async (page) => {
    assert.equal(await searchFor(page, "generator_unlocked"), 1);
    assert.match(await textOf(page, "#events"), /statue by goal famous kept through the rewind/);
    assert.equal(await page.locator("#events .abandoned").count(), 0);
    await explain(page, "statue");
    assert.doesNotMatch(await textOf(page, "#why > p:has-text('Unlocked')"), /abandoned/);

    await explain(page, "gems");
    assert.match(await textOf(page, "#why"), /kept through the rewind spent why: skin/);
    assert.doesNotMatch(await textOf(page, "#why"), /abandoned/);
    await explain(page, "gold");
    assert.match(await textOf(page, "#why"), /Sources 10 earned why: wages, once .* Sources in abandoned play, and rewinds 200 earned why: hoard/);
  }));

test("a page that ends before a rewind marks what that undid", () =>
  visit(browser, replayOf(QUICK_LOAD, "--to", "5s").address, async (page) => {
    assert.equal(await searchFor(page, "abandoned"), 1);
    assert.match(await textOf(page, "#events"), /hoard abandoned/);
    await searchFor(page, "skin");
    assert.match(await textOf(page, "#events"), /kept through the rewind/);
  }));

test("one upkeep among many larger purchases is listed, with a link", () => {
  const generator = Array.from({ length: 55 }, (_, i) => ({ id: `mill${i}` }));
  const purchases = generator.flatMap(({ id }, i) => [earn(1000 * (i + 1)), { do: "buy", generator: id, cost: { gold: 1000 * (i + 1) } }]);
  const actions = [earn(100), spend(90, "gold", "upkeep"), ...purchases];
  return visit(browser, `${replayOf([{ rules: { game, currency: [{ id: "gold" }], generator }, actions }]).address}#why=currency:gold`, async (page) => {
    const list = "#why .list:has-text('each reason')";
    assert.match(await textOf(page, `${list} tr`), /^90 event .* upkeep \(90% of the balance\)/);
    await page.click(`${list} >> text=Show 44 more`);
    assert.equal(await page.locator(`${list} tr`).count(), 56);
    await page.click(`${list} .link`);
    assert.match(await textOf(page, "#events .current"), /upkeep/);
  });
});

test("a goal that is barred by a new id, or suspended, says so as the command does", () => {
  const first = { game, currency: [{ id: "gold" }] };
  const goal = [{ id: "deathless", requires: [{ currency: "gold", amount: 100 }, { not: { flag: "died" } }] }];
  const replay = replayOf([
    { rules: first, actions: [earn(500), spend(490)] },
    { rules: { ...first, flag: [{ id: "died" }], goal }, actions: [{ t: 1000, ...earn(5) }] },
    { rules: {}, actions: [{ t: 2000, ...earn(300) }] },
  ]);
  return visit(browser, `${replay.address}#why=goal:deathless`, async (page) => {
    const [{ obstacle, judged_from: { seq } }] = replay.ask("why", "deathless").things[0].ways;
    assert.match(obstacle, /readable rules/);
    for (const place of ["#why", ".of-goal"]) assert((await textOf(page, place)).includes(`✓ not (flag died) ${obstacle}`), place);
    await typeMoment(page, seq);
    assert.doesNotMatch(await textOf(page, "#state"), /readable rules/);
    assert.match(await textOf(page, "#why"), new RegExp(`rules had the flag "died" does not count .* know the flag "died" at event ${seq} `));
  });
});

test("requirements that an update changed have their closest moment while they were in force", () => {
  const rules = (/** @type {string} */ id, /** @type {object[]} */ requires) =>
    ({ game, currency: [{ id, was: id === "gold" ? [] : ["gold"] }], reset: [{ id: "ascend" }], goal: [{ id: "rich", requires }] });
  const replay = replayOf([
    { rules: rules("gold", [{ currency: "gold", measure: "earned", since: "ascend", at_least: 500 }]),
      actions: [earn(70), { do: "reset", reset: "ascend" }, { t: 1000, ...earn(30) }] },
    { rules: rules("coins", [{ currency: "coins", amount: 900 }]), actions: [{ t: 2000, ...earn(200, "coins") }] },
  ]);
  return visit(browser, `${replay.address}#why=goal:rich`, async (page) => {
    assert.match(await textOf(page, "#why"), /closest ever was .* ✗ coins balance 300 of 900/);
    await typeMoment(page, replay.lines("log", "--type", "earned")[1].seq);
    assert.match(await textOf(page, "#why"), /✗ gold earned since ascend 30 of 500 .* ✗ gold earned since ascend 70 of 500/);
  });
});

test("a gap is one row, and the page has both sides of it", () => {
  const roll = dice(1);
  const actions = Array.from({ length: 40_000 }, (_, t) => ({ t, ...earn(t === 12_000 ? 1e9 : roll() / 1000) }));
  const afterwards = (/** @type {string} */ save) => {
    const at = Math.floor(readFileSync(save).length * 0.3);
    for (const file of [save, `${save}.wm-copy`]) writeFileSync(file, readFileSync(file).fill("x", at, at + 8));
    assert.throws(() => waymark("repair", save), { status: 1, stdout: /are gone/ });
  };
  const replay = replayOf([{ rules: BANK[0].rules, actions, afterwards }], "--merge-past", "1000");
  const [{ first, last, resumes }] = replay.ask("why", "gold").gaps;
  return visit(browser, `${replay.address}#why=generator:vault`, async (page) => {
    assert((await textOf(page, "#thinning")).replaceAll(",", "").includes(`Events ${first} to ${last} are missing`));
    assert.deepEqual(await currenciesOn(page), replay.ask("state").currencies);
    await page.click("#why >> text=the gap from event");
    assert.equal(await position(page), resumes);
    assert.equal(await textOf(page, "#events .current .type"), "missing");
    assert.deepEqual(await currenciesOn(page), replay.ask("state", "--at", String(resumes)).currencies);
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await currenciesOn(page), replay.ask("state", "--at", String(first - 1)).currencies);
    await typeMoment(page, last);
    assert.match(await textOf(page, "#problem"), /has a gap/);
  });
});

test("a trimmed save has its present, and dates a goal that was completed in the removed past", () => {
  const actions = [{ t: 1000, ...earn(60) }, { t: 1500, do: "checkpoint", name: "poor" }, { t: 62_000, ...earn(60) }, { t: 90_000, ...spend(70) }];
  const trimmed = { rules: BANK[0].rules, actions, afterwards: (/** @type {string} */ save) => waymark("trim", save, "--limit", "0") };
  return Promise.all([[], [{ rules: BANK[0].rules, actions: [{ t: 95_000, ...earn(1) }] }]].map((later) => {
    const replay = replayOf([trimmed, ...later]);
    const { seq } = replay.ask("why", "rich").things[0].gained;
    return visit(browser, `${replay.address}#why=goal:rich`, async (page) => {
      assert.match(await textOf(page, "#thinning"), /the history was trimmed/);
      assert.deepEqual(await currenciesOn(page), replay.ask("state").currencies);
      assert.match(await textOf(page, "#why"), new RegExp(`Completed at event ${seq} \\([0:]*1:02[.0]*\\), in the history that was trimmed`));
    });
  })).then(() => {});
});

test("a long value that is changed in parts is whole at every moment, on a page of any stretch", async () => {
  const roll = dice(4);
  const set = (/** @type {string} */ path, /** @type {unknown} */ value) => ({ do: "set", key: "bag", path, value });
  const items = Array.from({ length: 1500 }, (_, i) => `é${i}☃`);
  const change = () => [set("/items/-", "ü☂"), set(`/items/${Math.floor(roll() * 1000)}`, roll() < 0.5 ? null : "è☄"), set("/a", roll())];
  const actions = [{ do: "set", key: "bag", value: { a: 0, items } }, ...Array.from({ length: 30 }, change).flat(), { do: "rewind", seq: 20 }];
  for (const options of [[], ["--from", "60"]]) {
    const replay = replayOf([{ rules: { game }, actions }], ...options);
    await visit(browser, `${replay.address}#why=value:bag`, async (page) => {
      for (const seq of [60, 61, 62, 75, 92, 93]) {
        await typeMoment(page, seq);
        assert.deepEqual(JSON.parse(await page.innerText("#why .status")), replay.ask("state", "--at", String(seq)).values.bag, `at ${seq}`);
      }
    });
  }
});

test("pointing at a peak of one event names its currency and amount", () => {
  const actions = [earn(1e6, "gems"), earn(1), { t: 500_000, ...earn(1e9) }, spend(1e9), { t: 1e6, ...earn(1) }];
  return visit(browser, replayOf([{ rules: { game, currency: [{ id: "gold" }, { id: "gems" }] }, actions }]).address, async (page) => {
    for (const across of [0.498, 0.5, 0.502]) {
      await page.mouse.move(...(await pointOn(page, ".u-over", across, 0.06)));
      assert.match(await textOf(page, "#tip"), /^gold 1e9 at 0:08:20/);
    }
  });
});

test("amounts that differ never read the same", () => {
  const goal = [{ id: "near", requires: [{ currency: "gold", amount: 30.000001 }, { currency: "gems", amount: "1.0000002e40" }] }];
  const rules = { game, currency: [{ id: "gold" }, { id: "gems" }], goal };
  return visit(browser, replayOf([{ rules, actions: [earn(30), earn("1.00000011e40", "gems")] }]).address, async (page) => {
    assert.match(await textOf(page, ".of-goal"), /gold balance 30 of 30.000001 ✗ gems balance 1.0000001e40 of 1.0000002e40/);
  });
});

test("a thing's events are found whatever its id", () => {
  const ids = ['a" b', '"', 'x ""y" ', "two\nlines"];
  const replay = replayOf([{ rules: { game, currency: ids.map((id) => ({ id })) }, actions: ids.map((id) => earn(1, id)) }]);
  return visit(browser, replay.address, async (page) => {
    for (const [i, id] of ids.entries()) {
      await page.locator(".of-currency td:first-child .link").nth(i).click();
      await page.click("text=Its events");
      assert.deepEqual((await page.locator("#events .seq").allInnerTexts()).map(Number), replay.lines("log", "--id", id).map(({ seq }) => seq), id);
    }
  });
});

test("the legend says how many entries it hides, and shows them", () => {
  const rules = { game, currency: [{ id: "gold" }], stat: [{ id: "kills_*" }] };
  const actions = Array.from({ length: 110 }, (_, i) => ({ do: "note", stat: `kills_${i}` }));
  return visit(browser, replayOf([{ rules, actions }]).address, async (page) => {
    const cut = () => page.$$eval("#legend > *", (all) => all.filter((one) =>
      one.getBoundingClientRect().bottom > (one.parentElement?.getBoundingClientRect().bottom ?? 0) + 1).length);
    await page.waitForSelector("#more-curves");
    await page.waitForSelector(`#more-curves:text-is("Show ${await cut()} more")`);
    await page.click("#more-curves");
    assert.equal(await cut(), 0);
    assert.match(await textOf(page, "#legend"), /and 10 more stats/);
  });
});

test("the axis has room for any exponent, and the scrubber stays under the chart", () =>
  visit(browser, replayOf([{ rules: BANK[0].rules, actions: [earn(1), { t: 9, ...earn("1e8000000000000000") }] }]).address, async (page) => {
    const inkAtEdge = await page.$eval("canvas", (canvas) =>
      canvas.getContext("2d")?.getImageData(0, 0, 3, canvas.height).data.some((value) => value > 0));
    assert.equal(inkAtEdge, false);
    const [[chart], [scrubber]] = [await pointOn(page, ".u-over", 0), await pointOn(page, "#scrubber", 0)];
    assert(chart > 130, "the scale reaches the last amount, whose label is long");
    assert(Math.abs(chart - 8 - scrubber) < 1.5);
  }));
