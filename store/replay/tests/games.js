// Made-up games for the tests, the measurement and the manual's picture.

/** @import { Game } from "./harness.js" */

/** @param {number} seed Returns a source of numbers from 0 to 1. */
export function dice(seed) {
  return () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
}

/** @type {Game} */
export const BANK = [{
  rules: {
    game: { id: "bank", version: "1" },
    currency: [{ id: "gold" }],
    generator: [{ id: "vault", starts_unlocked: false, starts_available: false }],
    goal: [{ id: "rich", chapter: true, requires: [{ currency: "gold", amount: 100 }], unlocks: { generators: ["vault"] } }],
    reset: [{ id: "crash", currencies: ["gold"], goals: ["rich"] }],
  },
  actions: [
    { t: 1000, do: "earn", currency: "gold", amount: 60, why: "wages" },
    { t: 2000, do: "spend", currency: "gold", amount: 50, why: "Tax" },
    { t: 3000, do: "earn", currency: "gold", amount: "1e400", why: "jackpot" },
    { t: 4000, do: "reset", reset: "crash" },
  ],
}];

/** @param {string} version In 1.1 gold becomes coins, and the harbour gets cheaper. */
function lighthouseRules(version) {
  const gold = version === "1.0" ? "gold" : "coins";
  const locked = { starts_unlocked: false, starts_available: false };
  return {
    game: { id: "lighthouse", version },
    currency: [{ id: gold, was: version === "1.0" ? [] : ["gold"] }, { id: "gems" }, { id: "oil" }],
    generator: [{ id: "lamp" }, { id: "harbour", ...locked }, { id: "vault", ...locked }],
    goal: [
      { id: "first_light", name: "First light", chapter: true, requires: [{ generator: "lamp", owned: 3 }] },
      { id: "open_harbour", name: "Open the harbour", chapter: true, unlocks: { generators: ["harbour"] },
        requires: [{ currency: gold, amount: version === "1.0" ? 2e9 : 1e9 }] },
      { id: "treasurer", name: "Fill the vault", chapter: true, unlocks: { generators: ["vault"] },
        requires: [{ currency: gold, amount: 1e20 }, { currency: "gems", amount: 245 }] },
    ],
    reset: [{ id: "storm", currencies: [gold, "oil"], generators: ["lamp"], goals: ["open_harbour"] }],
  };
}

/**
 * Two hours with two resets and an update. Near the end an upkeep takes nearly everything.
 * @returns {Game}
 */
export function lighthouse() {
  const roll = dice(7);
  /** @type {Game} */
  const game = [];
  /** @type {object[]} */
  let actions = [];
  let [gold, balance, start] = ["gold", 0, 0];
  for (let second = 5; second <= 7200; second += 5) {
    const act = (/** @type {object} */ action) => actions.push({ t: second * 1000, ...action });
    const income = Number((10 ** ((second - start) / 125)).toPrecision(3));
    balance += income;
    act({ do: "accrue", currency: gold, amount: income, why: "tolls" });
    if (second % 30 === 0) act({ do: "earn", currency: "oil", amount: Math.round(income ** 0.45), why: "delivery" });
    if (second % 60 === 0) act({ do: "earn", currency: "gems", amount: 2 + Math.floor(roll() * 5), why: "wreck" });
    if (second === 3900 || second === 6300) act({ do: "spend", currency: "gems", amount: 170, why: "skin" });
    if (second % 180 === 0 || second === 6700) {
      const cost = Number((balance * (second === 6700 ? 0.999_999 : 0.8)).toPrecision(8));
      balance -= cost;
      act(second === 6700 ? { do: "spend", currency: gold, amount: cost, why: "offline upkeep" }
        : { do: "buy", generator: "lamp", cost: { [gold]: cost } });
    }
    if (second === 1500 || second === 4100) {
      act({ do: "reset", reset: "storm" });
      [balance, start] = [0, second];
    }
    if (second === 3600 || second === 7200) {
      game.push({ rules: lighthouseRules(second === 3600 ? "1.0" : "1.1"), actions });
      [gold, actions] = ["coins", []];
    }
  }
  return game;
}

/**
 * Income in 30 currencies each second, in all 18 digits, with some spending and 150 goals.
 * @param {number} seconds
 * @returns {Game}
 */
export function foundry(seconds) {
  const roll = dice(11);
  const ids = Array.from({ length: 30 }, (_, i) => `ore${i}`);
  const goal = ids.flatMap((id, i) => [3, 6, 12, 24, 48].map((power) => ({
    id: `${id}_${power}`,
    requires: [{ currency: id, amount: `1e${power}` }, { currency: ids[(i + 7) % 30], measure: "earned", amount: `1e${power}` }],
  })));
  function* actions() {
    for (let second = 1; second <= seconds; second++) {
      const [t, growth] = [second * 1000, second / seconds];
      for (const [i, currency] of ids.entries()) {
        yield { t, do: "accrue", currency, amount: (1 + roll()) * 10 ** (i * growth), why: "mining" };
      }
      const spender = Math.floor(roll() * 30);
      yield { t, do: "spend", currency: ids[spender], amount: roll() * 10 ** (spender * growth), why: second % 97 ? "upkeep" : `repair ${second}x` };
    }
  }
  return [{ rules: { game: { id: "foundry", version: "1" }, currency: ids.map((id) => ({ id })), goal }, actions: actions() }];
}

/**
 * Stats, general conditions, a prestige in a group, and a quick-load.
 * @type {Game}
 */
export const DUNGEON = [{
  rules: {
    game: { id: "dungeon", version: "1" },
    currency: [{ id: "gold", debt: true }, { id: "souls", rewind: false }],
    stat: [{ id: "kills_*" }, { id: "best_hit", combine: "max" }],
    flag: [{ id: "cheated" }, { id: "shell_*" }, { id: "crown" }],
    reset: [{ id: "ascend", currencies: ["gold"], requires: [{ currency: "gold", amount: 100 }] }],
    goal: [
      { id: "rich", requires: [{ currency: "gold", amount: 500 }], unlocks: { flags: ["crown"] } },
      { id: "swift", on: { do: "reset", reset: "ascend" }, requires: [{ measure: "time", since: "ascend", at_most: "5s" }] },
      { id: "twice", on: { do: "earn", currency: "gold", at_least: 150 } },
      { id: "master", requires: [
        { stat: "kills_*", at_least: 10 },
        { not: { flag: "cheated" } },
        { of: [{ flags: "shell_*", at_least: 2 }, { currency: "gold", measure: "earned", since: "ascend", at_least: 40 }], at_least: 2 },
        { currency: "gold", at_least: { stat: "best_hit", times: 2 } },
      ] },
    ],
  },
  actions: [
    { t: 1000, do: "earn", currency: "gold", amount: 200 },
    { t: 2000, do: "note", stat: "kills_rat", amount: 3 },
    { t: 3000, do: "track", stat: "best_hit", amount: 17 },
    { t: 4000, do: "checkpoint", name: "quick" },
    { t: 5000, do: "earn", currency: "gold", amount: 400, why: "dragon hoard" },
    { t: 6000, do: "earn", currency: "souls", amount: 1 },
    { t: 7000, do: "flag", flag: "cheated" },
    { t: 8000, do: "rewind", name: "quick" },
    { t: 9000, do: "group", actions: [{ do: "note", stat: "kills_bat", amount: 4 }, { do: "reset", reset: "ascend" }] },
    { t: 10_000, do: "flag", flag: "shell_1" },
    { t: 11_000, do: "accrue", currency: "gold", amount: 45 },
    { t: 12_000, do: "drain", currency: "gold", amount: 60 },
    { t: 20_000, do: "tick" },
  ],
}];

/**
 * Random play of the dungeon, with a goal of each kind that stays open.
 * @param {number} seed
 * @param {number} length
 * @returns {Game}
 */
export function wandering(seed, length) {
  const roll = dice(seed);
  const upTo = (/** @type {number} */ most) => 1 + Math.floor(roll() * most);
  const never = { flag: "crown" };
  const goal = [
    [{ currency: "gold", amount: 1e6 }, { currency: "souls", amount: 40 }],
    [{ currency: "gold", measure: "earned", since: "ascend", at_least: 1e7 }, { not: { flag: "cheated" } }],
    [{ any: [{ stat: "kills_*", at_least: 1e5 }, { stat: "best_hit", at_least: 2000 }] }, { flags: "shell_*", at_least: 5 }],
    [{ currency: "gold", at_least: 900, below: 901 }, never],
    [{ measure: "time", since: "ascend", at_least: "1h" }, { sum: [{ currency: "gold" }, { stat: "kills_*" }], at_least: 1e5 }],
    [{ currency: "gold", measure: "spent", at_least: 1e8 }, { currency: "gold", above: { stat: "best_hit", times: 3 } }],
    [{ currency: "gold", amount: 300 }, { currency: "souls", amount: 5 }, never],
  ].map((requires, i) => ({ id: `goal${i}`, requires }));
  /** @type {[number, () => object][]} Each with its weight. */
  const moves = [
    [400, () => ({ do: "earn", currency: "gold", amount: upTo(50) })],
    [200, () => ({ do: "accrue", currency: "gold", amount: upTo(9) })],
    [100, () => ({ do: "track", stat: "best_hit", amount: upTo(999) })],
    [100, () => ({ do: "note", stat: `kills_${upTo(3)}`, amount: upTo(9) - 2 })],
    [20, () => ({ do: "earn", currency: "souls", amount: 1 })],
    [30, () => ({ do: roll() < 0.5 ? "spend" : "drain", currency: "gold", amount: upTo(700) })],
    [20, () => ({ do: "flag", flag: roll() < 0.3 ? "cheated" : `shell_${upTo(6)}`, value: roll() < 0.5 })],
    [3, () => ({ do: "checkpoint", name: "quick" })],
    [2, () => ({ do: "rewind", name: "quick" })],
    [2, () => ({ do: "reset", reset: "ascend" })],
  ];
  const deck = moves.flatMap(([weight, move]) => Array.from({ length: weight }, () => move));
  const actions = Array.from({ length }, (_, i) => ({ t: i * 400, ...deck[upTo(deck.length) - 1]() }));
  const rules = { ...DUNGEON[0].rules, goal, reset: [{ id: "ascend", currencies: ["gold"] }] };
  return [{ rules, actions: [{ do: "checkpoint", name: "quick" }, ...actions] }];
}
