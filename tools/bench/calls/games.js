// The benchmark's game, at any scale, and the calls that are made on it.
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";

/** Each call's name in the drivers, how many make a round in the small game and in the large, and its row. */
export const calls = [
  ["empty", 5000, 5000, "an empty call"],
  ["earn", 2000, 2000, "`earn`"],
  ["accrue", 2000, 2000, "`accrue`"],
  ["spend", 2000, 2000, "`spend`"],
  ["buy", 1000, 1000, "`buy`"],
  ["flag", 1000, 1000, "set a flag"],
  ["note", 2000, 2000, "`note`"],
  ["set_number", 500, 500, "set a number"],
  ["set_rate", 500, 500, "set a rate"],
  ["advance", 2000, 2000, "move the clock, with a rate"],
  ["frame", 1000, 100, "a prepared frame of every currency"],
  ["group", 200, 200, "a group of three"],
  ["listener", 500, 500, "`earn`, with a listener"],
  ["checkpoint", 200, 200, "`checkpoint`"],
  ["rewind", 2, 2, "`earn` and `rewind`"],
  ["balance", 2000, 2000, "read a balance"],
  ["owned", 2000, 2000, "read a generator"],
  ["has_flag", 2000, 2000, "read a flag"],
  ["get_number", 1000, 1000, "read a number"],
  ["progress", 100, 100, "`earn`, and read a goal's progress"],
  ["set_value", 10, 2, "set the large value"],
  ["get_value", 10, 2, "read the large value"],
  ["state", 5, 1, "`earn`, and read the whole state"],
  ["hint", 2, 1, "a first hint"],
  ["slots", 5, 5, "list five slots"],
  ["export", 2, 1, "export"],
  ["code", 2, 1, "a save code"],
  ["flush", 3, 3, "`earn` and `flush`"],
  ["json_save", 3, 1, "without Waymark: the state to a JSON file"],
  ["open", 2, 1, "open and close"],
  ["json_load", 3, 1, "without Waymark: the state from that file"],
];

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const linesOf = (actions) => actions.map((action) => `${JSON.stringify(action)}\n`).join("");

/** The drivers act on the first thing of each kind, and complete no goal. */
function rulesOf(scale) {
  const things = (name, count, more) => times(count * scale, (index) => ({ id: name + index, ...more?.(index) }));
  const kinds = 10 * scale;
  return {
    game: { id: "calls", version: "1", win: "arrive", derive_chapters: false },
    currency: things("coin", 10, () => ({ start: 1e9 })),
    generator: things("mine", 10),
    stat: things("kills", 10),
    flag: things("seen", 100),
    world: { start: "room0" },
    place: things("room", 10, (index) => ({ region: "house", items: { [`key${index}`]: 1 }, requires: keyTo(index) })),
    item: things("key", 10),
    goal: [
      { id: "arrive", chapter: true, requires: [{ at: `room${kinds - 1}` }] },
      ...things("rich", 100, (index) => ({
        chapter: false,
        requires: [{ currency: `coin${index % kinds}`, amount: `1e${30 + index}` }, { flag: `seen${index}` }],
      })),
    ],
  };
}

const keyTo = (room) => (room > 0 ? [{ has: `key${room - 1}` }] : []);

/** `gold` is the one thing that differs between the two values which the drivers set in turn. */
const valueOf = (scale, gold) => ({
  gold,
  units: times(200 * scale, (id) => ({ id, name: `goblin ${id}`, hp: 50, at: [id / 8, id / 4], bag: ["rope", id] })),
});

function playOf(scale) {
  const turn = (index) => [
    { do: "earn", currency: `coin${index % (10 * scale)}`, amount: index * 1.37, t: index * 1000 },
    { do: "buy", generator: `mine${index % (10 * scale)}`, cost: { coin0: index } },
    { do: "note", stat: `kills${index % (10 * scale)}` },
    { do: "flag", flag: `seen${index % (50 * scale)}` },
  ];
  return [...times(500 * scale, turn).flat(), { do: "set", key: "army", value: valueOf(scale, 0) }];
}

/** Fills `folder` with all that a driver reads. `calls.txt` has a line for each call in each round. */
export function writeGame(folder, scale, command, names, rounds) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(`${folder}/slots`, { recursive: true });
  const write = (name, text) => writeFileSync(`${folder}/${name}`, text);
  const run = (words, input) => execFileSync(command, words, { cwd: folder, input, maxBuffer: Infinity });
  write("rules.json", JSON.stringify(rulesOf(scale)));
  for (const gold of [0, 1]) write(`value${gold}.json`, JSON.stringify(valueOf(scale, gold)));
  for (const slot of ["played", "heard", "rated", "kept", "closed"])
    run(["record", `slots/${slot}`, "--rules", "rules.json", "--store", "file"], linesOf(playOf(scale)));
  write("state.json", run(["state", "slots/kept", "--json"]));
  const round = calls.filter(([name]) => names.includes(name)).map((row) => `${row[0]} ${row[scale > 1 ? 2 : 1]}\n`);
  write("calls.txt", round.join("").repeat(rounds));
}
