// Times the opening of a page of two million events beside one of two thousand. Run it with ../check measure.
import { foundry } from "./games.js";
import { replayOf, startChromium, startFirefox, visit } from "./harness.js";

const RUNS = 5;
const replays = [foundry(64), foundry(64_520)].map((game) => replayOf(game));

for (const start of [startChromium, startFirefox]) {
  const browser = await start();
  for (const { address, report } of replays) {
    /** @type {number[]} */
    const times = [];
    while (times.length < RUNS) {
      await visit(browser, address, async (page) => {
        const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
        times.push(Math.round(await page.evaluate(painted)));
      });
    }
    times.sort((a, b) => a - b);
    console.log(`${browser.browserType().name()} ${browser.version()}: ${report.events} events in ${report.bytes} bytes`,
      `are on the screen after ${times[RUNS >> 1]} ms (${times[0]} to ${times[RUNS - 1]})`);
  }
  await browser.close();
}
