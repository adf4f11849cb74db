// Runs the drivers that its arguments name, which ./run has built, and prints the table.
// A driver makes the calls that calls.txt lists, in the game's folder, and prints each one's name and nanoseconds.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { calls, writeGame } from "./games.js";

const here = import.meta.dirname;
const built = resolve(process.env.WAYMARK_BUILD ?? "build-portable");
const work = resolve("build/calls");
const drivers = {
  cpp: ["C++", `${built}/tools/bench/calls/waymark_calls_cpp`],
  c: ["C", "env", `LD_LIBRARY_PATH=${built}/store/bindings/c`, `${built}/tools/bench/calls/waymark_calls_c`],
  csharp: ["C#", "dotnet", `${work}/dotnet/bin/Driver/release/Driver.dll`, `${built}/store/bindings/c`],
  godot: ["Godot", `${here}/godot/run`],
  "godot-web": ["Godot, web", `${here}/godot/run`, "web"],
  js: ["JavaScript", "node", `${here}/node.js`, resolve(process.env.WAYMARK_PACKAGE ?? "build-web/package")],
  command: ["command", "node", `${here}/command.js`, `${built}/waymark`],
};
const chosen = Object.keys(drivers).filter((name) => name === "cpp" || process.argv.includes(name));
const wanted = new RegExp(`^(empty|open|${process.env.WAYMARK_CALLS ?? ".*"})$`);
const rows = calls.filter(([name]) => wanted.test(name));

/** The best time of each call. */
function measure(driver, scale) {
  const folder = `${work}/game`;
  const names = rows.map(([name]) => name);
  writeGame(folder, scale, `${built}/waymark`, names, driver === "command" ? 3 : 7);
  const [, program, ...words] = drivers[driver];
  const output = execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });
  const best = {};
  for (const [, name, time] of output.matchAll(/^(\w+) ([-+.\de]+)$/gm))
    best[name] = Math.min(best[name] ?? Infinity, Number(time));
  return best;
}

const games = [1, 10].map((scale) => Object.fromEntries(chosen.map((driver) => [driver, measure(driver, scale)])));

/** Twice the time in C++, plus an empty call. A whole command must also start, and most must open the save. */
function limitOf(game, driver, name) {
  const isWholeCommand = driver === "command" && /^(state|hint|slots|export|code|open)$/.test(name);
  if (!isWholeCommand) return 2 * game.cpp[name] + game[driver].empty;
  return 2 * (game.cpp[name] + (/^(slots|open)$/.test(name) ? 0 : game.cpp.open)) + game.command.start;
}

function cellOf(driver, name) {
  if (games[0][driver][name] === undefined) return "";
  const microseconds = (game) => (game[driver][name] / 1000).toLocaleString("en", { maximumSignificantDigits: 2 });
  const times = [...new Set(games.map(microseconds))].join(" / ");
  if (driver === "cpp" || /^(empty|json_)/.test(name)) return times;
  const ratio = Math.max(...games.map((game) => game[driver][name] / limitOf(game, driver, name))).toFixed(1);
  return `${times} ${ratio > 1 ? `**(${ratio})**` : `(${ratio})`}`;
}

const print = (cells) => console.log(`| ${cells.join(" | ")} |`);
print(["µs: small game / large (worse ratio to the target)", ...chosen.map((driver) => drivers[driver][0])]);
print(["---", ...chosen.map(() => "---")]);
for (const [name, , , label] of rows) print([label, ...chosen.map((driver) => cellOf(driver, name))]);
