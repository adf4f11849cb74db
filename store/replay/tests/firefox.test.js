// The main path in Firefox: from a shared address to the cause of two bug reports.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { lighthouse } from "./games.js";
import { currenciesOn, explain, pointOn, position, replayOf, searchFor, startFirefox, textOf, typeMoment, visit } from "./harness.js";

const browser = await startFirefox();
after(() => browser.close());

test("a bug report is answered in Firefox", () => {
  const tower = replayOf(lighthouse());
  return visit(browser, `${tower.address}#seq=700`, async (page) => {
    assert.deepEqual(await currenciesOn(page), tower.ask("state", "--at", "700").currencies);
    await page.mouse.click(...(await pointOn(page, ".u-over", 0.75)));
    assert.match(await textOf(page, "#position"), /at 1:(29|30):/);

    assert.equal(await searchFor(page, "gold upkeep"), 1);
    await page.click("#events .why");
    assert.equal(await position(page), tower.ask("log", "--why", "upkeep").seq);

    await typeMoment(page, "2h");
    await explain(page, "vault");
    await page.click("#why .closest .link");
    const { seq } = tower.ask("why", "vault").things[0].ways[0].closest;
    await page.waitForFunction((start) => location.hash.startsWith(start), `#seq=${seq}&`);
    await page.reload();
    assert.equal(await position(page), seq);
    assert.equal(await page.inputValue("#search"), "gold upkeep");
  });
});
