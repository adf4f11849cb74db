// Rules and play that the tests share. This runs in Node and in the browser.

export const orchard = {
  game: { id: "orchard", version: "1.0.0" },
  currency: [{ id: "gold" }, { id: "gems" }],
  generator: [{ id: "press", starts_unlocked: false, starts_available: false }],
  flag: [{ id: "clearance" }],
  knowledge: [{ id: "grafting" }],
  stat: [{ id: "best_rally", combine: "max" }, { id: "steps" }],
  goal: [
    {
      id: "open_press",
      requires: [{ currency: "gold", amount: 50 }],
      unlocks: { generators: ["press"] },
      data: { steam: "PRESS" },
    },
    { id: "rich", chapter: true, requires: [{ currency: "gold", amount: "1e308" }] },
  ],
  reset: [{ id: "replant", currencies: ["gold"], generators: ["press"] }],
};

export const update = {
  ...orchard,
  game: { id: "orchard", version: "1.1.0" },
  goal: [
    ...orchard.goal,
    { id: "hundred", requires: [{ currency: "gold", amount: 100 }], unlocks: { flags: ["clearance"] } },
  ],
};

/** The chute is a softlock. */
export const cellar = `
game = { id = "cellar", version = "1", win = "escape" }
world = { start = "hall" }
item = [{ id = "key" }]
place = [{ id = "hall" }, { id = "attic", items = { key = 1 } }, { id = "pit" }, { id = "garden" }]
route = [
  { from = "hall", to = "attic" },
  { id = "chute", from = "hall", to = "pit", one_way = true },
  { from = "hall", to = "garden", requires = [{ has = "key" }] },
]
goal = [{ id = "find_key", requires = [{ has = "key" }] }, { id = "escape", requires = [{ at = "garden" }] }]
`;

/** Seeded action lines for the orchard. Some are refused. */
export function play(count, seed) {
  const roll = (sides) => (seed = (seed * 48271) % 2147483647) % sides;
  const figure = () =>
    [
      roll(1000),
      roll(1e6) / 997,
      `${roll(9999)}.5e${roll(400)}`,
      { mantissa: 1 + roll(800) / 100, exponent: roll(30) },
    ][roll(4)];
  const kinds = [
    () => ({ do: "earn", currency: "gold", amount: figure(), why: "Ernte 🍎" }),
    () => ({ do: "accrue", currency: "gems", amount: figure() }),
    () => ({ do: "accrue", currency: "gold", amount: figure() }),
    () => ({ do: "spend", currency: "gems", amount: figure() }),
    () => ({ do: "drain", currency: "gold", amount: roll(10) }),
    () => ({ do: "note", stat: "best_rally", amount: figure() }),
    () => ({ do: "track", stat: "steps", amount: roll(5) }),
    () => ({ do: "buy", generator: "press", cost: { gold: roll(100) } }),
    () => ({ do: "flag", flag: "clearance", value: roll(2) === 0 }),
    () => ({ do: "set", key: "zone", value: { name: "Zoë", depth: roll(100) / 10 } }),
    () => ({
      do: "group",
      actions: [
        { do: "reset", reset: "replant" },
        { do: "earn", currency: "gems", amount: 1 },
      ],
    }),
    () => (roll(20) > 0 ? { do: "tick" } : { do: roll(2) === 0 ? "checkpoint" : "rewind", name: "quick" }),
  ];
  return Array.from({ length: count }, (_, index) => ({ t: index * 130, ...kinds[roll(kinds.length)]() }));
}

/** Performs them as a game would, with the method of that name where there is one for every frame. */
export function perform(save, actions) {
  for (const action of actions) {
    save.setTime(action.t);
    if ("amount" in action) save[action.do](action.currency ?? action.stat, action.amount, action.why);
    else save.perform(action);
  }
}

export const dungeon = {
  game: { id: "dungeon", version: "1" },
  currency: [{ id: "gems", rewind: false }],
  flag: [{ id: "ending_*", shared: true }],
  stat: [{ id: "kills", shared: true }],
  goal: [{ id: "slayer", shared: true, requires: [{ stat: "kills", at_least: 100 }], gives: { gems: 5 } }],
};
