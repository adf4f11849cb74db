// The driver for JavaScript, in Node. Its argument is the npm package's folder.
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { open, listSlots } = await import(pathToFileURL(`${process.argv[2]}/waymark.js`));
const read = (name) => readFileSync(name, "utf8");
const rules = read("rules.json");
const saves = [];
for (const slot of ["played", "heard", "rated", "kept"]) saves.push(await open(`./slots/${slot}`, rules));
const [save, heard, rated, kept] = saves;
const values = [0, 1].map((gold) => JSON.parse(read(`value${gold}.json`)));
const state = JSON.parse(read("state.json"));
const frame = save.frame(JSON.parse(rules).currency.map(({ id }) => ({ do: "accrue", currency: id })));
const incomes = Float64Array.from(JSON.parse(rules).currency, () => 0.25);
const group = ["earn", "spend", "earn"].map((verb) => ({ do: verb, currency: "coin0", amount: 3 }));
const earn = () => save.earn("coin0", 3).ok;
let changes = 0;
heard.on("currency", () => ++changes);
rated.setRate("coin1", 1);
save.set("level", 1);
save.checkpoint("quick");

const calls = {
  empty: () => save.time >= 0,
  earn,
  accrue: () => save.accrue("coin0", 0.25).ok,
  spend: () => save.spend("coin0", 3).ok,
  buy: () => save.buy("mine0", { coin0: 3 }).ok,
  flag: (i) => save.setFlag("seen0", i % 2 === 1).ok,
  note: () => save.note("kills0", 3).ok,
  set_number: (i) => save.set("level", i).ok,
  set_rate: (i) => rated.setRate("coin0", i + 1).ok,
  advance: () => (rated.advance(16), true),
  frame: () => frame(0, incomes).ok,
  group: () => save.group(group).ok,
  listener: () => heard.earn("coin0", 3).ok && changes > 0,
  checkpoint: () => save.checkpoint("quick").ok,
  rewind: async () => earn() && (await save.rewind("quick")).ok,
  balance: () => save.balance("coin0"),
  owned: () => save.generator("mine0").owned,
  has_flag: () => save.flag("seen1"),
  get_number: () => save.get("level") >= 0,
  progress: () => earn() && save.progress("rich0"),
  set_value: (i) => save.set("army", values[1 - (i % 2)]).ok,
  get_value: () => save.get("army"),
  state: () => earn() && save.state(),
  hint: async () => (await kept.hint()).status === "starting",
  slots: async () => (await listSlots("./slots")).length === 5,
  export: () => kept.export(),
  code: () => kept.exportCode(),
  flush: async () => earn() && (await save.flush(), true),
  json_save: () => (writeFileSync("plain.json", JSON.stringify(state)), true),
  open: async () => (await (await open("./slots/closed", rules)).close(), true),
  json_load: () => JSON.parse(read("state.json")),
};

for (const line of read("calls.txt").trim().split("\n")) {
  const [name, count] = [line.split(" ")[0], Number(line.split(" ")[1])];
  const call = calls[name];
  const start = performance.now();
  for (let i = 0; i < count; ++i) {
    const result = call(i);
    if (!(result instanceof Promise ? await result : result)) throw new Error(`${name} failed`);
  }
  console.log(name, ((performance.now() - start) * 1e6) / count);
  for (const each of saves) await each.flush();
}
for (const each of saves) await each.close();
