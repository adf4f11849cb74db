import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import Eternity from "break_eternity.js";
import Infinite from "break_infinity.js";
import { amount, open, ready, useDecimal } from "waymark";
import { scratch } from "./native.js";

await ready();
const rules = {
  game: { id: "values", version: "1" },
  currency: [{ id: "gold" }],
  goal: [{ id: "deep", requires: [{ value: "depth", at_least: "5e400" }] }],
};
const inMemory = () => open("values", rules, { memory: true });

function randomValue(roll, Decimal, depth = 0) {
  const some = () => Array.from({ length: roll(4) }, () => randomValue(roll, Decimal, depth + 1));
  const keys = ["z", "a", "7", "$set", "$table", "$other", "__proto__", "é\ud800", ""];
  const kinds = [
    () => [null, true, "", "\0\ud800🍎", '{"$set":[]}', NaN, Infinity, -Infinity, -0, 5e-324, 0.1 + 0.2][roll(11)],
    () => BigInt(roll(1e9) - 5e8) ** BigInt(roll(5)),
    () => amount(`${roll(1e9)}.5e${roll(900)}`),
    () => new Decimal(`${roll(2) ? "-" : ""}${1 + roll(9000) / 1000}e${roll(10 ** roll(7)) - 20}`),
    () => new Date(roll(1e9) * 1000),
    () => [new Uint8Array([1, 255]), new Float64Array([NaN, 0.5]), new BigInt64Array([-1n]), [undefined]][roll(4)],
    some,
    () => new Set(some()),
    () => new Map(some().map((key) => [key, randomValue(roll, Decimal, depth + 1)])),
    () => Object.fromEntries(some().map((member) => [keys[roll(keys.length)], member])),
  ];
  return kinds[roll(depth < 4 ? kinds.length : 6)]();
}

for (const [name, Decimal] of Object.entries({ break_infinity: Infinite, break_eternity: Eternity })) {
  test(`any value comes back as it was, with the numbers of ${name}`, async () => {
    useDecimal(Decimal);
    let seed = 5;
    const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
    const values = Array.from({ length: 600 }, () => ({ z: randomValue(roll, Decimal), a: 1 }));
    const path = join(scratch(), "slot");
    const save = await open(path, rules);
    for (const [index, value] of values.entries()) assert.ok(save.set(`v${index}`, value).ok);
    await save.close();
    const again = await open(path, rules);
    for (const [index, value] of values.entries())
      assert.deepEqual(Object.entries(again.get(`v${index}`)), Object.entries(value));
    await again.close();
  });

  test(`amounts go to ${name} and back`, async () => {
    const save = await inMemory();
    for (const text of ["0", "130", "-2.5e-9", "5e400", "1.25e123456"]) {
      assert.ok(amount(text).toDecimal(Decimal).eq(text), text);
      assert.ok(amount(new Decimal(text)).eq(text), text);
    }
    assert.match(save.earn("gold", new Decimal(Infinity)).message, /too large/);
    assert.match(save.earn("gold", new Eternity("ee20")).message, /too large/);
  });
}

test("a condition reads a number in any form, also in a group", async () => {
  const forms = [
    amount("5e400"),
    5n * 10n ** 400n,
    new Infinite("5e400"),
    new Eternity("5e400"),
    { mantissa: 5, exponent: 400 },
    Infinity,
  ];
  for (const value of forms) {
    const [direct, grouped] = [await inMemory(), await inMemory()];
    direct.set("depth", value);
    grouped.group([{ do: "set", key: "depth", value }]);
    assert.deepEqual([direct.completed("deep"), grouped.completed("deep")], [true, true], String(value).slice(0, 20));
  }
});

test("a part of a value is replaced, and the rest keeps its types", async () => {
  const save = await inMemory();
  save.set("all", { seen: new Set([1n]), bag: {} });
  save.set("all", new Map([[1, Infinity]]), "/bag/prices");
  assert.deepEqual(save.get("all"), { seen: new Set([1n]), bag: { prices: new Map([[1, Infinity]]) } });
  save.store("raw", new Uint8Array([0, 255, 0]));
  assert.deepEqual([save.bytes("raw"), save.bytes("all")], [new Uint8Array([0, 255, 0]), undefined]);
  assert.notEqual(save.get("all"), save.get("all"));
});

test("text of any length crosses whole, and a zero in it is refused", async () => {
  const save = await inMemory();
  for (const length of [0, 1, 29, 30, 31, 32, 33, 126, 127, 128, 129, 5400, 5500, 20_000]) {
    for (const end of ["", "é", "🍎"]) {
      const text = "a".repeat(length) + end;
      assert.deepEqual([save.set("text", text).ok, save.get("text")], [true, text]);
      assert.deepEqual([save.set("list", [text]).ok, save.get("list")], [true, [text]]);
    }
    assert.equal(save.set(`${"a".repeat(length)}\0`, 1).code, "invalid_input");
  }
  await save.close();
});

test("rules are read anew when their bytes have changed in place", async () => {
  const bytes = Buffer.from(JSON.stringify(rules));
  for (const currency of ["gold", "gems"]) {
    bytes.write(currency, bytes.indexOf("gold"));
    const save = await open("values", bytes, { memory: true });
    assert.deepEqual(Object.keys(save.names("currency")), [currency]);
    await save.close();
  }
});

test("a group that cannot be read says which of its actions is at fault", async () => {
  const save = await inMemory();
  const set = { do: "set", key: "first", value: 1 };
  assert.match(save.group([set, { do: "ern" }]).message, /^action 2: unknown action "ern"/);
  assert.match(save.group([set, { do: "group", actions: [] }]).message, /groups do not nest/);
  assert.equal(save.group(set).code, "invalid_input");
  assert.deepEqual([save.group([]).ok, save.get("first")], [true, undefined]);
  await save.close();
});
