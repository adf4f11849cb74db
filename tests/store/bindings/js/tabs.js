// One browser for a file of tests.
/* global waymark, orchard, save */
import assert from "node:assert/strict";
import { after } from "node:test";
import { launch, serve } from "./browsers.js";
import { scratch } from "./native.js";

export const origin = await serve();
export const context = await launch(scratch());
after(() => context.close());

/** A tab that is closed after the test, and may have raised no error. `prepare` runs before its scripts. */
export async function tab(t, { prepare, url = `${origin}/page.html` } = {}) {
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  if (prepare) await page.addInitScript(prepare);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

export const opening = (page, name, options = {}) =>
  page.evaluate(async (given) => void (window.save = await waymark.open(given.name, orchard, given.options)), {
    name,
    options,
  });
export const gold = (page) => page.evaluate(() => String(save.balance("gold")));
