// The main tests in the other two engines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { others, postedBy } from "./browsers.js";
import { orchard, play } from "./games.js";
import { identity, recorded, scratch, written } from "./native.js";

for (const browser of Object.keys(others)) {
  test(
    `${browser} passes the scenarios, and has the command's history after a reload`,
    { timeout: 300_000 },
    async (t) => {
      const { failures, exported } = await postedBy(t, browser, "others.html", scratch());
      for (const [name, failure] of Object.entries(failures)) await t.test(name, () => assert.equal(failure, ""));
      assert.deepEqual(identity(written(new Uint8Array(exported))), identity(recorded(orchard, play(2000, 31))));
    },
  );
}
