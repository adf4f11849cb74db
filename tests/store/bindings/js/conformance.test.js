// Plays the steps of tests/conformance.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as waymark from "waymark";
import { scratch } from "./native.js";

const topics = ["currency", "generator", "flag", "knowledge", "goal", "chapter", "stat", "value", "place", "item"];
const rulesIn = (name) => readFileSync(join("conformance", name));
const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** Gives a function that makes one call. It adds what listeners are told to `changes`. */
function runner(changes) {
  const folder = scratch();
  let save, path;
  const flushed = async () => (await save.flush(), path);
  const calls = {
    async open(name, rules) {
      await save?.close();
      save = await waymark.open((path = join(folder, name)), rulesIn(rules));
      for (const topic of topics) save.on(topic, ({ id }) => changes.push(`${topic}:${id}`));
      return save.migration;
    },
    time: (now) => save.setTime(Number(now)),
    buy: (generator, count, currency, amount) => save.buy(generator, { [currency]: amount }, Number(count)),
    redeem: (receipt, currency, amount) => save.redeem(receipt, [{ do: "earn", currency, amount }]),
    perform: (...words) => save.perform(JSON.parse(words.join(" "))),
    digest: () => save.state(),
    check: (rules) => waymark.check(rulesIn(rules)),
    ways: (rules) => waymark.ways(rulesIn(rules)),
    map: (rules) => waymark.map(rulesIn(rules)),
    verify: async () => waymark.verify(await flushed()),
    diff: (from, to) => save.diff(Number(from), Number(to)),
    replay: () => save.replayPage(),
    bisect: async (...words) => ({ seq: await save.bisect(words.join(" ")) }),
    fork: (seq, name) => save.fork(Number(seq), join(folder, name)),
    preview: async (rules) => waymark.previewMigration(await flushed(), rulesIn(rules)),
    copy: async (file) => (writeFileSync(join(folder, file), await save.exportCode()), {}),
    paste: (file) => save.importCode(readFileSync(join(folder, file), "utf8")),
    trim: (limit) => save.trim(Number(limit)),
    async export(file, limit) {
      writeFileSync(join(folder, file), await save.export({ limit: limit === undefined ? limit : Number(limit) }));
      return waymark.summarize(join(folder, file));
    },
    import: (file, name) => waymark.importSave(join(folder, name), readFileSync(join(folder, file))),
  };
  return (call, words) => (calls[call] ? calls[call](...words) : save[camelCase(call)](...words));
}

for (const file of readdirSync("conformance").filter((name) => name.endsWith(".steps"))) {
  test(`the conformance suite's ${file}`, async () => {
    const changes = [];
    const answer = runner(changes);
    for (const line of String(rulesIn(file)).match(/^[^#\n].*/gm)) {
      const [step, ...checks] = line.split(" | ");
      const [call, ...words] = step.split(" ");
      const result = await (async () => answer(call, words))().catch((error) => {
        if (error instanceof waymark.WaymarkError) return { code: error.code };
        throw error;
      });
      const found = { code: "ok", ...result };
      const told = changes.splice(0).sort().join(" ");
      const member = (value, key) => (key === "count" && Array.isArray(value) ? value.length : value?.[key]);
      const expected = { code: "ok", ...Object.fromEntries(checks.map((check) => check.split(/=(.*)/))) };
      for (const [key, value] of Object.entries(expected))
        assert.equal(key === "changes" ? told : String(key.split(".").reduce(member, found)), value, `${line}: ${key}`);
    }
  });
}
