// Takes the manual's picture of the page. Run it with ../check picture.
import { fileURLToPath } from "node:url";
import { lighthouse } from "./games.js";
import { replayOf, startChromium, visit } from "./harness.js";

const path = fileURLToPath(new URL("../../../docs/images/replay.png", import.meta.url));
const tower = replayOf(lighthouse());
const browser = await startChromium();
await visit(browser, `${tower.address}#seq=${tower.ask("log", "--why", "upkeep").seq}&why=generator:vault`, async (page) => {
  await page.screenshot({ path });
}, { width: 1500, height: 860 });
await browser.close();
