// Records games with the built command, and opens their replays in real browsers.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */
/**
 * @typedef {{rules: object, actions: Iterable<object>, afterwards?: (save: string) => void}[]} Game
 *   The sessions of one player.
 */

const scratch = mkdtempSync(join(tmpdir(), "waymark-replay-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const startChromium = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic", "--disable-background-networking"] });
/** This channel drives an ordinary Firefox, over WebDriver BiDi. Playwright 1.66 asks for more than Firefox ESR has. */
export const startFirefox = () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX });

/** @param {string[]} words */
export function waymark(...words) {
  return execFileSync(process.env.WAYMARK_COMMAND ?? "waymark", words, { encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 });
}

/**
 * @param {Game} game
 * @param {string[]} options For `waymark replay`.
 */
export function replayOf(game, ...options) {
  const folder = mkdtempSync(join(scratch, "game-"));
  const [save, rulesFile, play, file] = ["save", "rules.json", "play.jsonl", "replay.html"].map((name) => join(folder, name));
  for (const { rules, actions, afterwards } of game) {
    writeFileSync(rulesFile, JSON.stringify(rules));
    writeFileSync(play, Array.from(actions, (action) => JSON.stringify(action)).join("\n"));
    waymark("record", save, "--rules", rulesFile, "--store", "file", play);
    afterwards?.(save);
  }
  const report = JSON.parse(waymark("replay", save, "-o", file, "--json", ...options));
  /** @param {string[]} words */
  const lines = (...words) => waymark(words[0], save, "--json", ...words.slice(1)).trim().split("\n").map((line) => JSON.parse(line));
  return { address: pathToFileURL(file).href, report, lines, ask: (/** @type {string[]} */ ...words) => lines(...words)[0] };
}

/**
 * Runs `check` on a page, which may raise no error and ask for nothing but itself.
 * @param {Browser} browser
 * @param {string} address
 * @param {(page: Page) => Promise<void>} check
 */
export async function visit(browser, address, check, viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const surprises = [];
  page.on("pageerror", (error) => surprises.push(error.stack ?? error.message));
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address.split("#")[0]) || surprises.push(request.url()));
  try {
    await page.goto(address);
    await check(page);
  } finally {
    await page.close();
    assert.deepEqual(surprises, []);
  }
}

/**
 * What an element says, with single spaces.
 * @param {Page} page
 * @param {string} selector
 */
export const textOf = async (page, selector) => (await page.innerText(selector)).replace(/\s+/g, " ").trim();

/** @param {Page} page The event that it stands on. */
export const position = async (page) => Number((await page.innerText("#position")).split(" ")[1].replaceAll(",", ""));

/**
 * @param {Page} page
 * @param {string | number} moment
 */
export async function typeMoment(page, moment) {
  await page.fill("#go-to", String(moment));
  await page.press("#go-to", "Enter");
}

/**
 * Searches, and returns the number of matches.
 * @param {Page} page
 * @param {string} text
 */
export async function searchFor(page, text) {
  await page.fill("#search", text);
  await page.waitForSelector("#events[aria-busy=false]");
  return Number((await page.innerText("#matches")).split(" ")[0].replaceAll(",", ""));
}

/**
 * The state pane's currencies, as `waymark state --json` has them.
 * @param {Page} page
 */
export function currenciesOn(page) {
  return page.$$eval(".of-currency tbody tr", (rows) => Object.fromEntries(rows.map((row) => {
    const [balance, earned, spent] = [...row.querySelectorAll(".amount")].map((cell) => cell.getAttribute("title"));
    return [row.querySelector(".link")?.textContent, { balance, earned, spent }];
  })));
}

/**
 * @param {Page} page
 * @param {string} id A thing in the state pane.
 */
export const explain = (page, id) => page.locator(`#tables td:first-child .link:text-is("${id}")`).first().click();

/**
 * @param {Page} page
 * @param {string} selector
 * @param {number} across The share of its width, from the left.
 * @returns {Promise<[number, number]>}
 */
export async function pointOn(page, selector, across, down = 0.5) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return [box.x + box.width * across, box.y + box.height * down];
}
