// Drives pages that the built command wrote, in headless Chromium. Run it through ./check.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { heightOf } from "./page/data.js";
import { brief } from "./page/view.js";

/** @import { Page } from "playwright-core" */

const scratch = mkdtempSync(join(tmpdir(), "waymark-replay-"));
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic"] });
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

const BANK = {
  game: { id: "bank", version: "1" },
  currency: [{ id: "gold" }],
  generator: [{ id: "vault", starts_unlocked: false, starts_available: false }],
  goal: [{ id: "rich", chapter: true, requires: [{ currency: "gold", amount: 100 }], unlocks: { generators: ["vault"] } }],
  reset: [{ id: "crash", currencies: ["gold"], goals: ["rich"] }],
};
const PLAY = [
  { t: 1000, do: "earn", currency: "gold", amount: 60, why: "wages" },
  { t: 2000, do: "spend", currency: "gold", amount: 50, why: "Tax" },
  { t: 3000, do: "earn", currency: "gold", amount: "1e400", why: "jackpot" },
  { t: 4000, do: "reset", reset: "crash" },
];

/**
 * @param {string[]} words
 * @param {string} [input]
 */
function waymark(words, input) {
  return execFileSync(process.env.WAYMARK_COMMAND ?? "waymark", words, { input, encoding: "utf8", stdio: "pipe" });
}

/**
 * Runs `check` on the replay of a game. The page may raise no error and ask for nothing but itself.
 * @param {object} rules
 * @param {object[]} actions
 * @param {(page: Page, save: string) => Promise<void>} check
 */
async function withReplay(rules, actions, check) {
  const folder = mkdtempSync(join(scratch, "game-"));
  const [save, rulesFile, file] = ["save", "rules.json", "replay.html"].map((name) => join(folder, name));
  writeFileSync(rulesFile, JSON.stringify(rules));
  waymark(["record", save, "--rules", rulesFile], actions.map((action) => JSON.stringify(action)).join("\n"));
  waymark(["replay", save, "-o", file]);

  const page = await browser.newPage({ offline: true });
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => request.url() === address || surprises.push(request.url()));
  await page.goto(address);
  await check(page, save);
  await page.close();
  assert.deepEqual(surprises, []);
}

/** @param {Page} page */
const balance = (page) => page.locator("#state td[title]").first().getAttribute("title");
/** @param {Page} page */
const position = async (page) => Number((await page.innerText("#position")).split(" ")[2].replaceAll(",", ""));

/**
 * @param {Page} page
 * @param {string} selector
 * @param {number} share How far from its left edge.
 * @returns {Promise<[number, number]>}
 */
async function pointOn(page, selector, share) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return [box.x + box.width * share, box.y + box.height / 2];
}

test("the keyboard steps through the states that the command shows", () =>
  withReplay(BANK, PLAY, async (page, save) => {
    await page.focus("#scrubber");
    await page.keyboard.press("Home");
    for (const expected of ["0", "60", "10", "1e400", "0"]) {
      const state = JSON.parse(waymark(["state", save, "--json", "--at", String(await position(page))]));
      assert.equal(await balance(page), expected);
      assert.equal(state.currencies.gold.balance, expected);
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("PageUp");
    assert.match(await page.innerText("#state"), /vault\s+unlocked/);
    assert.match(await page.innerText("#summary"), /1 of 1 chapters/);
  }));

test("the mouse drags the scrubber, clicks the chart and zooms it", () =>
  withReplay(BANK, PLAY, async (page) => {
    await page.mouse.move(...(await pointOn(page, "#scrubber", 0.99)));
    await page.mouse.down();
    await page.mouse.move(...(await pointOn(page, "#scrubber", 0.26)), { steps: 5 });
    await page.mouse.up();
    assert.equal(await balance(page), "60");
    assert.match(await page.innerText("#state"), /needs gold balance 100 \(60%\)/);

    await page.mouse.click(...(await pointOn(page, ".u-over", 0.5)));
    assert.equal(await balance(page), "10");

    await page.mouse.down();
    await page.mouse.move(...(await pointOn(page, ".u-over", 0.8)), { steps: 5 });
    await page.mouse.up();
    await page.mouse.click(...(await pointOn(page, ".u-over", 0.7)));
    assert.equal(await balance(page), "1e400");
    await page.click("#unzoom");
    assert(await page.isHidden("#unzoom"));
  }));

test("searching narrows the list, and a match leads to its moment", () =>
  withReplay(BANK, PLAY, async (page) => {
    await page.fill("#search", "tax GOLD");
    assert.equal(await page.locator(".event").count(), 1);
    await page.click(".event");
    assert.equal(await balance(page), "10");

    await page.fill("#search", "");
    await page.check("#only-marks");
    assert.deepEqual(await page.locator(".event .type").allInnerTexts(), ["goal_completed", "generator_unlocked", "reset"]);
    assert.deepEqual(await page.locator(".event .seq").allInnerTexts(), ["6", "7", "8"]);
  }));

test("a balance of 1e400 is drawn, near the top of the chart", () =>
  withReplay(BANK, PLAY, async (page) => {
    assert.equal(heightOf("1e400"), 400);
    assert.equal(heightOf("0"), 0);
    const top = await page.evaluate(() => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
      const column = canvas.getContext("2d")?.getImageData(canvas.width * 0.85, 0, 1, canvas.height).data ?? [];
      for (let i = 0; i < column.length; i += 4) if (column[i] > column[i + 2] + 100) return i / column.length;
      return 1;
    });
    assert(top < 0.35, `the curve is ${top} of the way down`);
  }));

test("long amounts are cut and never rounded up", () => {
  const amounts = ["100", "999999.99", "29.999999", "0.00012345678", "12000000000", "9.999999e400", "1e-30"];
  assert.deepEqual(amounts.map(brief), ["100", "999,999", "29.999", "0.0001234", "1.2e10", "9.9999e400", "1e-30"]);
});

test("ids, reasons and values stay text", () => {
  const hostile = `</script><!--<script><img src=x onerror="console.log('ran')">{{data}}\u2028`;
  const rules = { game: { id: hostile, version: hostile }, currency: [{ id: hostile }, { id: "__proto__" }] };
  const actions = [
    { do: "earn", currency: hostile, amount: 1, why: hostile },
    { do: "set", key: hostile, value: hostile },
  ];
  return withReplay(rules, actions, async (page) => {
    assert.equal(await page.locator("img").count(), 0);
    for (const selector of ["#game", "#legend bdi", "#state td", ".why:not(:empty)"]) {
      assert.equal(await page.locator(selector).first().textContent(), hostile);
    }
  });
});

test("a game without currencies or a clock still replays", () =>
  withReplay({ game: { id: "bare" }, flag: [{ id: "door" }] }, [{ do: "flag", flag: "door" }], async (page) => {
    assert.match(await page.innerText("#state"), /door\s+set/);
    await page.click("#previous");
    assert.match(await page.innerText("#state"), /door\s+not set/);
  }));

test("a thinned page says where, and still shows true states", () => {
  const trickle = Array.from({ length: 60_000 }, (_, t) => ({ t, do: "earn", currency: "gold", amount: 0.5 }));
  return withReplay(BANK, trickle, async (page, save) => {
    assert.match(await page.innerText("#thinning"), /All 2 milestones/);
    await page.mouse.click(...(await pointOn(page, ".u-over", 0.5)));
    assert.match(await page.innerText("#skipped"), /events lie between/);
    assert.match(await page.innerText("#events"), /left out/);
    const state = JSON.parse(waymark(["state", save, "--json", "--at", String(await position(page))]));
    assert.equal(await balance(page), state.currencies.gold.balance);
  });
});
