/* global stored */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { serve } from "./browsers.js";
import { identity, scratch } from "./native.js";
import { tab } from "./tabs.js";

/** A phone's screen, on a site that has stored nothing unless one is given. */
async function player(t, site) {
  site ??= await serve();
  const page = await tab(t, { url: `${site}/demo/index.html` });
  await page.setViewportSize({ width: 390, height: 700 });
  const button = (name) => page.getByRole("button", { name });
  const press = (name) => button(name).click();
  const isAt = (name) => page.getByRole("heading", { name }).waitFor();
  const go = async (name) => (await press(name), isAt(name));
  const download = async () => {
    const [started] = await Promise.all([page.waitForEvent("download"), press("Download")]);
    return started.path();
  };
  const upload = (file) => page.locator("#file").setInputFiles(file);
  return { site, page, button, press, isAt, go, download, upload };
}

test("the demo's save is copied as text, and pasted on another device", async (t) => {
  const [here, there] = [await player(t), await player(t)];
  await here.go("The keeper's cottage");
  await here.press("Copy save");
  const code = await here.page.getByLabel("Save code").inputValue();
  const paste = async (text) => {
    await there.press("Paste save");
    await there.page.getByLabel("Save code").fill(text);
    await there.press("Load it");
  };
  await paste(code.slice(0, 100));
  await there.page.getByText("cut short").waitFor();
  await paste(code);
  await there.isAt("The keeper's cottage");
});

test("the demo is played, reloaded, got out of a softlock and watched", async (t) => {
  const { page, button, press, isAt, go, download } = await player(t);
  await press("The clock tower");
  const { y, height } = await page.getByText("First you need the keeper's story.").boundingBox();
  assert.ok(y >= 0 && y + height <= 700);
  await button("The keeper's cottage").dblclick();
  await isAt("The keeper's cottage");
  assert.equal(await page.locator("#news").textContent(), "");
  await page.keyboard.press("1");
  await page.getByText("1 of 6").waitFor();
  await go("The pier");
  await go("The mainland");
  // A reload in the middle of a commit may drop it.
  const { hash } = identity(await download());
  const storedHash = () =>
    page.evaluate(async () => (await (await import("waymark")).summarize("tide-clock")).history_hash);
  for (const deadline = Date.now() + 60_000; (await storedHash()) !== hash;) assert.ok(Date.now() < deadline);
  await page.reload();
  await isAt("The mainland");
  await page.keyboard.press("h");
  await page.getByText("Thinking").waitFor();
  await press("Go back");
  await isAt("The pier");
  await press("Watch the ghost");
  await page.getByLabel("Speed").fill("9");
  await page.getByText("6 of 6").waitFor();
  await press("Back to my game");
  await page.getByText("1 of 6").waitFor();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

test("an upload shows both sides, and it and a new game can be undone while another tab waits", async (t) => {
  const { site, page, press, isAt, go, download, upload } = await player(t);
  await go("The inn");
  await press("Take the empty jar");
  const older = await download();
  identity(older);
  await go("The market");
  const waiting = await player(t, site);
  await waiting.page.getByText("open in another tab").waitFor();
  await page.bringToFront();

  await upload(older);
  await page.getByRole("dialog").waitFor();
  assert.match(await page.getByRole("dialog").innerText(), /The market.*jar.*Last played.*The inn.*jar.*Last played/s);
  await press("Use the file");
  await isAt("The inn");
  await press("Undo");
  await isAt("The market");
  await press("New game");
  await press("Start again");
  await isAt("The square");
  await press("Undo");
  await isAt("The market");

  const notes = join(scratch(), "notes.txt");
  writeFileSync(notes, "These are only some notes, and no save.");
  await upload(notes);
  await page.getByText("“notes.txt” is not a save").waitFor();
  assert.equal(await waiting.page.getByRole("main").isVisible(), false);
  await page.close();
  await waiting.isAt("The market");
});

test("a save that cannot be repaired is replaced by an upload, and a won game has an ending and a way home", async (t) => {
  const { site, page, button, go, download, upload } = await player(t);
  await go("The inn");
  const early = await download();
  await page.goto(`${site}/page.html`);
  const won = await page.evaluate(async (rules) => {
    await stored(async (store, done) => {
      for (const key of await done(store.getAllKeys())) store.put(new Uint8Array(40), key);
    });
    const save = await window.waymark.open("won", await (await fetch(rules)).text(), { memory: true });
    for (const { action } of (await save.ghost()).moves) save.perform(action);
    return save.export();
  }, "demo/rules.json");
  await page.goto(`${site}/demo/index.html`);
  await button("Upload a save").waitFor();
  await upload(early);
  await go("The square");
  await upload({ name: "won.waymark", mimeType: "application/octet-stream", buffer: Buffer.from(won) });
  await button("Use the file").click();
  await page.getByText("You have won").waitFor();
  for (const place of ["The pier", "The mainland", "The pier"]) await go(place);
});
