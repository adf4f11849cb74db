// Prints what the exported driver prints in Chromium.
import { launch, serve } from "./browsers.js";

// Only an isolated page has a clock of microseconds.
const isolated = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
const context = await launch("../profile");
const page = await context.newPage();
await page.goto(`${await serve(undefined, isolated)}/index.html`);
await page.waitForFunction("lines.some((line) => /^done|ERROR|Aborted/.test(line))", undefined, { timeout: 600_000 });
const lines = await page.evaluate("lines");
await context.close();
if (!lines.includes("done")) throw new Error(lines.join("\n"));
console.log(lines.join("\n"));
