// The driver for the command, whose path is its argument. An action is one of many lines given to `record`.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync } from "node:fs";
import { linesOf, times } from "./games.js";

function time(words, input) {
  const start = process.hrtime.bigint();
  execFileSync(process.argv[2], words, { input, stdio: "pipe", maxBuffer: Infinity });
  return Number(process.hrtime.bigint() - start);
}

function record(actions) {
  const save = `${mkdtempSync("copy")}/save`;
  cpSync("slots/kept", save);
  return time(["record", save], linesOf(actions));
}

const coins = (verb) => ({ do: verb, currency: "coin0", amount: 3 });
const values = [0, 1].map((gold) => JSON.parse(readFileSync(`value${gold}.json`, "utf8")));
const lines = {
  empty: () => ({ do: "tick" }),
  earn: () => coins("earn"),
  accrue: () => ({ ...coins("accrue"), amount: 0.25 }),
  spend: () => coins("spend"),
  buy: () => ({ do: "buy", generator: "mine0", cost: { coin0: 3 } }),
  flag: (i) => ({ do: "flag", flag: "seen0", value: i % 2 === 1 }),
  note: () => ({ do: "note", stat: "kills0", amount: 3 }),
  set_number: (i) => ({ do: "set", key: "level", value: i }),
  set_rate: (i) => ({ do: "rate", currency: "coin0", per_second: i + 1 }),
  group: () => ({ do: "group", actions: ["earn", "spend", "earn"].map(coins) }),
  checkpoint: () => ({ do: "checkpoint", name: "quick" }),
  set_value: (i) => ({ do: "set", key: "army", value: values[1 - (i % 2)] }),
};
const commands = {
  start: ["--version"],
  state: ["state", "slots/kept", "--json"],
  hint: ["hint", "slots/kept"],
  slots: ["slots", "--dir", "slots"],
  export: ["export", "slots/kept", "-"],
  code: ["export", "slots/kept", "-", "--text"],
  open: ["record", "slots/closed"],
};

const opening = Math.min(...times(5, () => record([])));
for (const line of readFileSync("calls.txt", "utf8").trim().split("\n")) {
  const [name, count] = line.split(" ");
  // So many that they take longer than the opening.
  if (name in lines) console.log(name, (record(times(10 * count, lines[name])) - opening) / (10 * count));
  if (name in commands) console.log(name, time(commands[name]));
  if (name === "empty") console.log("start", time(commands.start));
}
