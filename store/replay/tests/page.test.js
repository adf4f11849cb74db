// Drives pages that the built command wrote, in headless Chromium. Run it through ../check.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Amount } from "../page/amount.js";
import { parseMoment } from "../page/time.js";
import { BANK, dice, foundry, lighthouse } from "./games.js";
import { currenciesOn, explain, pointOn, position, replayOf, searchFor, startChromium, textOf, typeMoment, visit } from "./harness.js";

/** @import { Page } from "playwright-core" */

const browser = await startChromium();
after(() => browser.close());
const bank = replayOf(BANK);
const tower = replayOf(lighthouse());
const works = replayOf(foundry(700));

/** @param {Page} page */
const gold = async (page) => (await currenciesOn(page)).gold.balance;

/**
 * @param {Page} page
 * @param {string} selector
 */
const isInView = (page, selector) => page.$eval(selector, (row) => {
  const [own, pane] = [row, row.closest("[tabindex]") ?? row].map((one) => one.getBoundingClientRect());
  return own.top >= pane.top - 1 && own.bottom <= pane.bottom + 1;
});

test("amounts keep every digit, and are cut but never rounded up", () => {
  const amounts = ["0", "100", "999999.99", "-29.999999", "0.00012345678", "12000000000", "9.999999e400", "1e-30"];
  assert.deepEqual(amounts.map((text) => String(Amount.parse(text))), amounts);
  assert.deepEqual(amounts.map((text) => Amount.parse(text).brief()),
    ["0", "100", "999,999", "-29.999", "0.00012345", "1.2e10", "9.9999e400", "1e-30"]);
  assert.deepEqual(["0", "1e400", "-1e400"].map((text) => Amount.parse(text).height), [0, 400, -400]);
});

test("a typed moment means what it does to the commands", () => {
  for (const typed of ["90s", "1:30", "1h30m", "1:02:03.450", "1500ms", "0.5h"]) {
    const { position: time = NaN } = parseMoment(typed) ?? {};
    assert.equal(tower.ask("state", "--at", `${time}ms`).seq, tower.ask("state", "--at", typed).seq);
  }
  assert.deepEqual(parseMoment("1,070"), { axis: "seq", position: 1070 });
  for (const typed of ["", "soon", "1:75", "1,5", "-3"]) assert.equal(parseMoment(typed), undefined);
});

test("any event can be stood on, with the state that the command gives", () =>
  visit(browser, works.address, async (page) => {
    const roll = dice(3);
    const { events } = works.report;
    assert.deepEqual(works.report.thinning, []);
    assert.equal(await position(page), events);
    assert(await isInView(page, ".event.current"));
    for (const seq of Array.from({ length: 8 }, () => Math.ceil(roll() * events))) {
      await typeMoment(page, seq);
      assert.equal(await position(page), seq);
      assert.equal(await textOf(page, ".event.current .seq"), String(seq));
      assert.deepEqual(await currenciesOn(page), works.ask("state", "--at", String(seq)).currencies);
    }
    const logged = works.lines("log", "--from", String(events - 99));
    await typeMoment(page, events);
    const shown = await page.$$eval("#events .amount", (cells) => cells.map((cell) => cell.getAttribute("title")));
    assert.deepEqual(shown, logged.flatMap(({ amount, balance }) => (amount ? [amount, balance] : [])));
  }));

test("the keyboard steps through events, and can stop inside an action", () =>
  visit(browser, bank.address, async (page) => {
    await page.keyboard.press("Home");
    for (const { seq } of bank.lines("log")) {
      assert.equal(await position(page), seq);
      assert.deepEqual(await currenciesOn(page), bank.ask("state", "--at", String(seq)).currencies);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("PageUp");
    assert.equal(await textOf(page, ".event.current .type"), "reset");
    assert.equal(await gold(page), "0");
    await page.check("#inside");
    assert.equal(await gold(page), "1e400");
    assert.match(await textOf(page, "#extent-of-state"), /Partway/);

    const stood = await position(page);
    for (const pane of ["#state", "#events"]) {
      await page.focus(pane);
      await page.keyboard.press("End");
      assert.equal(await position(page), stood);
    }
  }));

test("the list scrolls on through all events", () =>
  visit(browser, `${works.address}#seq=1`, async (page) => {
    await page.mouse.move(...(await pointOn(page, "#events", 0.5)));
    for (let turn = 0; turn < 5; turn++) {
      const first = await textOf(page, "#events .seq");
      await page.mouse.wheel(0, 5000);
      await page.waitForFunction((was) => document.querySelector("#events .seq")?.textContent !== was, first);
    }
    assert(Number(await textOf(page, "#events .seq")) > 150);
    await page.focus("#events");
    await page.keyboard.press("End");
    assert.equal(await textOf(page, "#events .event:last-child .seq"), String(works.report.events));
    assert(await isInView(page, "#events .event:last-child"));
  }));

test("the mouse drags the scrubber, clicks the chart and zooms it, and the view follows the playhead", () =>
  visit(browser, bank.address, async (page) => {
    await page.mouse.move(...(await pointOn(page, "#scrubber", 0.99)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOn(page, "#scrubber", 0.3)), { steps: 5 });
    await page.mouse.up();
    assert.equal(await gold(page), "60");
    assert.match(await textOf(page, "#state"), /✗ gold balance 60 of 100/);

    await page.mouse.click(...(await pointOn(page, ".u-over", 0.55)));
    assert.equal(await gold(page), "10");
    await page.mouse.down();
    await page.mouse.move(...(await pointOn(page, ".u-over", 0.85)), { steps: 5 });
    await page.mouse.up();
    await page.waitForSelector("#unzoom");
    assert.equal(await gold(page), "10");
    await page.mouse.click(...(await pointOn(page, ".u-over", 0.9)));
    assert.equal(await gold(page), "1e400");
    await typeMoment(page, "1s");
    assert(await page.isVisible("#playhead"));
    await page.click("#unzoom");
    assert(await page.isHidden("#unzoom"));
  }));

test("thirty curves look different, and hovering names one", () =>
  visit(browser, works.address, async (page) => {
    const colours = await page.$$eval("#legend input", (boxes) => boxes.map((box) => box.style.accentColor));
    assert.equal(new Set(colours).size, 30);
    await page.mouse.move(...(await pointOn(page, ".u-over", 0.9, 0.01)));
    assert.match(await textOf(page, "#tip"), /^ore29 [\d.]+e2\d at 0:10:/);
  }));

test("a balance of 1e400 is drawn, near the top of the chart", () =>
  visit(browser, bank.address, async (page) => {
    const top = await page.$eval("canvas", (canvas) => {
      const column = canvas.getContext("2d")?.getImageData(canvas.width * 0.85, 0, 1, canvas.height).data ?? [];
      for (let i = 0; i < column.length; i += 4) if (column[i] > column[i + 2] + 100) return i / column.length;
      return 1;
    });
    assert(top < 0.35, `the curve is ${top} of the way down`);
  }));

test("a currency's largest fall is one click away, and a ruin among small amounts is listed", () =>
  visit(browser, tower.address, async (page) => {
    const [fall] = tower.ask("why", "coins").things[0].largest_falls;
    await page.click("[aria-label='Largest falls of coins']");
    assert.equal(await position(page), fall.seq);
    await page.click("#why .list:has-text('least share') .link");
    assert.match(await textOf(page, "#events .event.current"), /offline upkeep/);
    await page.goBack();
    assert.equal(await position(page), fall.seq);
  }));

test("a locked generator leads to its goal, all of the requirements, and the closest moment", () =>
  visit(browser, tower.address, async (page) => {
    const [way] = tower.ask("why", "vault").things[0].ways;
    await explain(page, "vault");
    assert.match(await textOf(page, "#why"), /locked The goal "treasurer" unlocks it ✓ coins balance \S+ of 1e20 ✗ gems balance \d+ of 245/);
    const best = await page.$$eval("#why .checklist [data-seq]", (links) => links.map((one) => Number(one.getAttribute("data-seq"))));
    assert.deepEqual(best, way.best.map((/** @type {{seq: number}} */ one) => one.seq));
    await page.click("#why .closest .link");
    assert.equal(await position(page), way.closest.seq);

    await typeMoment(page, "2h");
    await explain(page, "harbour");
    assert.match(await textOf(page, "#why"), /Unlocked at event .* The goal open_harbour was met at .* ✓ coins balance \S+ of 1e9/);
    await typeMoment(page, "1:10:00");
    assert.match(await textOf(page, "#why"), /Locked again at event .* reset storm.* since it reopened .* comes later/);
  }));

test("every open goal shows its requirements as the command judges them", () =>
  visit(browser, `${works.address}#seq=9000`, async (page) => {
    await page.click("text=Show more");
    const completed = new Set(works.ask("state", "--at", "9000").goals);
    const rows = await page.$$eval(".of-goal tbody tr", (all) => all.map((row) =>
      [row.querySelector(".link")?.textContent ?? "", [...row.querySelectorAll("li")].map((line) => line.className === "met")]));
    const marks = Object.fromEntries(rows);
    assert.equal(rows.length, 150);
    for (const [id, met] of Object.entries(marks)) assert.equal(met.length, completed.has(id) ? 0 : 2, id);
    for (const id of ["ore3_6", "ore11_6", "ore27_12", "ore29_48"]) {
      const [way] = works.ask("why", id, "--at", "9000").things[0].ways;
      assert.deepEqual(marks[id], way?.requirements.map((/** @type {{met: boolean}} */ one) => one.met) ?? [], id);
    }
  }));

test("the chapter is named at every moment", () =>
  visit(browser, `${tower.address}#seq=20`, async (page) => {
    assert.match(await textOf(page, "#chapter"), /^Chapter 1 of 3: First light/);
    await typeMoment(page, "26m");
    assert.match(await textOf(page, "#chapter"), /^Chapter 2 of 3: Open the harbour/);
    assert.match(await textOf(page, ".of-chapter"), /1. first_light First light completed 2. open_harbour/);
  }));

test("the address holds the moment, the zoom, the search and the question", () =>
  visit(browser, tower.address, async (page) => {
    await typeMoment(page, "0:37:35");
    assert.equal(await position(page), tower.ask("state", "--at", "0:37:35").seq);
    await page.click("#zoom-in");
    await explain(page, "vault");
    await searchFor(page, "wreck & #1");
    await page.waitForURL(/#seq=\d+&zoom=\d+-\d+&search=wreck.*&why=generator:vault$/);
    const [address, before] = [page.url(), await textOf(page, "body")];
    await page.reload();
    assert.equal(await textOf(page, "body"), before);
    assert.equal(page.url(), address);

    await page.goto(`${tower.address}#seq=99999999&zoom=x&why=%&curves=9`);
    assert.equal(await position(page), tower.report.events);
    assert.match(await textOf(page, "#problem"), /has no event 99,999,999/);
    await typeMoment(page, "soon");
    assert.match(await textOf(page, "#problem"), /^Type an event's number/);
  }));

test("a migration says what it changed, both ids work, and a reset says what was lost", () =>
  visit(browser, `${tower.address}#why=currency:gold`, async (page) => {
    assert.match(await textOf(page, "#why h3"), /currency coins/);
    const about = tower.lines("log", "--id", "coins").length;
    assert.equal(await searchFor(page, "currency:gold"), about);
    assert.equal(await searchFor(page, "gold accrued"), await searchFor(page, "coins accrued"));
    await page.fill("#state-search", "gold");
    assert.deepEqual(Object.keys(await currenciesOn(page)), ["coins"]);

    assert.equal(await searchFor(page, "migration"), 1);
    assert.match(await textOf(page, "#events"), /1\.1, after 1\.0: renamed currency gold to coins; changed goal open_harbour requires from .*2e9.* to .*1e9/);
    assert.equal(await searchFor(page, "storm"), 2);
    assert.match(await textOf(page, "#events .event"), /storm: gold \S+ → 0; oil \S+ → 0; lamp unlocked, 8 owned, 8 purchased → unlocked, 0 owned.* harbour unlocked → locked/);
  }));

test("the search finds what the rows show", () => {
  const reason = `${"long ".repeat(700)}tail-end`;
  const actions = [
    { t: 1000, do: "earn", currency: "gold", amount: 18_100 },
    { t: 2_255_000, do: "spend", currency: "gold", amount: 8100.25, why: reason },
    { t: 2_300_000, do: "earn", currency: "gold", amount: "1.23456789e400", why: "old debt" },
  ];
  return visit(browser, replayOf([{ rules: BANK[0].rules, actions }]).address, async (page) => {
    for (const text of ["8,100", "8100", "-8,100.2", "0:37:35", "37:35.000", "TAIL-end gold", "9,999.7"]) {
      assert.equal(await searchFor(page, text), 1, text);
      assert.equal(await textOf(page, "#events .type"), "spent", text);
    }
    for (const text of ["1.2345e400", "1.23456789e400", "1.2345", '"old debt"']) assert.equal(await searchFor(page, text), 1, text);
    for (const text of ["+8,100", "1.2345e401", '"debt old"']) assert.equal(await searchFor(page, text), 0, text);
    await searchFor(page, "tail-end");
    await page.press("#search", "Enter");
    assert.equal(await gold(page), "9999.75");
  });
});

test("each reason that occurs once is found", () =>
  visit(browser, works.address, async (page) => {
    for (const { seq, why } of works.lines("log", "--why", "repair")) {
      assert.equal(await searchFor(page, `"${why}"`), 1);
      assert.equal(await textOf(page, "#events .seq"), String(seq));
    }
  }));

test("the inventory comes first, whole, and recipes are worded by their kind", () => {
  const item = Array.from({ length: 80 }, (_, i) => ({ id: `item${i}` }));
  const rules = { game: { id: "bag" }, currency: [{ id: "gold" }], item, place: [{ id: "camp", items: { item79: 1 } }], world: { start: "camp" },
    recipe: [{ id: "dig", gives: { item1: 1 } }, { id: "forge", once: true, takes: { item2: 1 }, gives: { item3: 1 } }] };
  return visit(browser, replayOf([{ rules, actions: [{ do: "take", item: "item79" }, { do: "use", recipe: "dig" }] }]).address, async (page) => {
    assert.match(await textOf(page, "#tables"), /^INVENTORY item1 1 carried item79 1 carried CURRENCY/);
    assert.match(await textOf(page, ".of-recipe"), /dig repeatable forge not used yet/);
    await explain(page, "item3");
    assert.match(await textOf(page, "#why"), /The recipe "forge" gives it ✗ .*item2/);
  });
});

test("nothing is cut off or broken on a narrow screen", async () => {
  const why = "the nightly upkeep of the northern warehouses";
  const actions = [{ do: "earn", currency: "gold", amount: "1.23456e450", why }, { do: "spend", currency: "gold", amount: "1.11111e449", why }];
  const { address } = replayOf([{ rules: BANK[0].rules, actions }]);
  for (const width of [900, 390]) {
    await visit(browser, `${address}#why=currency:gold`, async (page) => {
      const flawed = await page.$$eval("html, #state, #events, .what, .amount, .why, #why .number", (all) => all.filter((one) => {
        const broken = one.matches(".amount, .number") && one.getBoundingClientRect().height > 25;
        const clipped = one.matches(".what") && one.scrollHeight > one.clientHeight + 1;
        return broken || clipped || one.scrollWidth > one.clientWidth + 1 || one.getBoundingClientRect().right > innerWidth;
      }).map((one) => one.textContent?.slice(0, 80)));
      assert.deepEqual(flawed, [], `at ${width} px`);
    }, { width, height: 800 });
  }
});

test("ids, reasons and values stay text, and leave the numbers in order", () => {
  const markup = `</script><!--<script><img src=x onerror="console.log('ran')">{{data}}`;
  const ids = [markup, "__proto__", "a\u202eb\u0007", "זהב"];
  const rules = { game: { id: markup, version: markup }, currency: ids.map((id) => ({ id, start: 1 })) };
  const actions = [{ do: "set", key: markup, value: markup }, ...ids.map((currency) => ({ do: "earn", currency, amount: 12, why: currency }))];
  return visit(browser, replayOf([{ rules, actions }]).address, async (page) => {
    assert.equal(await page.locator("img").count(), 0);
    for (const selector of ["#game", "#legend bdi", ".of-currency .link", ".why:not(:empty)"]) {
      assert.equal(await page.locator(selector).first().textContent(), markup, selector);
    }
    assert.equal(await searchFor(page, "a\\u202eb\\u0007 earned"), 1);
    await searchFor(page, "earned");
    const lefts = await page.$$eval("#events .event", (rows) => rows.slice(2).map((row) =>
      [...row.querySelectorAll(".link, .amount")].map((one) => one.getBoundingClientRect().left)));
    assert.equal(lefts.length, 2);
    for (const row of lefts) assert.deepEqual(row, [...row].sort((a, b) => a - b));
  });
});

test("a game without currencies or a clock still replays", () =>
  visit(browser, replayOf([{ rules: { game: { id: "bare" }, flag: [{ id: "door" }] }, actions: [{ do: "flag", flag: "door" }] }]).address, async (page) => {
    assert.match(await textOf(page, "#state"), /door set/);
    await page.click("#previous");
    await explain(page, "door");
    assert.match(await textOf(page, "#why"), /not set Nothing in the rules unlocks it/);
  }));

test("past the limit only income is merged, and states stay true", () => {
  const merged = replayOf(lighthouse(), "--merge-past", "900");
  return visit(browser, merged.address, async (page) => {
    assert.match(await textOf(page, "#thinning"), /runs of income are merged/);
    assert(await searchFor(page, "") <= 900);
    assert.equal(await searchFor(page, "spent"), merged.lines("log", "--type", "spent").length);
    await searchFor(page, "merged tolls");
    await page.click("#events .event .why");
    assert.match(await textOf(page, "#extent-of-state"), /merged run of income/);
    const end = /to ([\d,]+)/.exec(await textOf(page, "#extent-of-state"))?.[1].replaceAll(",", "") ?? "";
    assert.deepEqual(await currenciesOn(page), merged.ask("state", "--at", end).currencies);
  });
});

test("a page of one stretch starts from the state before it", () => {
  const part = replayOf(lighthouse(), "--from", "1h10m", "--to", "1h20m");
  return visit(browser, `${part.address}#why=generator:harbour`, async (page) => {
    await page.keyboard.press("Home");
    assert.deepEqual(await currenciesOn(page), part.ask("state", "--at", "1h10m").currencies);
    assert.match(await textOf(page, "#why"), /Locked again at event [\d,]+, outside this page/);
  });
});
