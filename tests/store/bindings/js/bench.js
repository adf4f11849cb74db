// usage: node bench.js [PART...]
// Prints the benchmark of docs/web.md, which runs in Chromium.
import { launch, serve } from "./browsers.js";
import { measureLimit, measureLongGame, measureSlots } from "./bench-storage.js";
import { scratch } from "./native.js";

/** Runs a part of bench-page.js in a new page. */
const inPage = (part) => async (context) => {
  const page = await context.newPage();
  await page.goto(`${await serve()}/page.html`);
  await page.addScriptTag({ path: "node_modules/break_infinity.js/dist/break_infinity.min.js" });
  const lines = await page.evaluate(async (name) => (await import("./bench-page.js"))[name](), part);
  console.log(lines.join("\n"));
  await page.close();
};

const parts = {
  frames: inPage("frames"),
  values: inPage("values"),
  stalls: inPage("stalls"),
  history: measureLongGame,
  limit: measureLimit,
  slots: measureSlots,
};
const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts);
if (!chosen.every((name) => Object.hasOwn(parts, name))) {
  console.error(`The parts are: ${Object.keys(parts).join(", ")}`);
  process.exit(2);
}

const context = await launch(scratch());
for (const name of chosen) await parts[name](context);
await context.close();
