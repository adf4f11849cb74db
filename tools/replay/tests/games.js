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
