// The main tests in the other two engines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { others, postedBy } from "./browsers.js";
import { orchard, play } from "./games.js";
import { identity, recorded, scratch, written } from "./native.js";

/** WebKit now and then traps in WebAssembly that throws: see "What is tested" in docs/web.md. It gets two more tries. */
async function outcomeIn(t, browser, triesLeft = browser === "WebKitGTK" ? 2 : 0) {
  const outcome = await postedBy(t, browser, "others.html", scratch());
  const trap = Object.values(outcome.failures).find((failure) => failure.includes("call_indirect to a null table"));
  if (!trap || triesLeft === 0) return outcome;
  t.diagnostic(`${browser} trapped: ${trap}`);
  return outcomeIn(t, browser, triesLeft - 1);
}

for (const browser of Object.keys(others)) {
  test(
    `${browser} passes the scenarios, and has the command's history after a reload`,
    { timeout: 300_000 },
    async (t) => {
      const { failures, exported } = await outcomeIn(t, browser);
      for (const [name, failure] of Object.entries(failures)) await t.test(name, () => assert.equal(failure, ""));
      assert.deepEqual(identity(written(new Uint8Array(exported))), identity(recorded(orchard, play(2000, 31))));
    },
  );
}
