// The parts of the benchmark that a page runs by itself. Each gives its lines.
/* global waymark, Decimal */
const ids = Array.from({ length: 30 }, (_, index) => `currency_${index}`);
const incomes = ids.map((_, index) => 0.9 * 3.7 ** index);
const rules = {
  game: { id: "bench", version: "1" },
  currency: ids.map((id) => ({ id })),
  goal: ids.map((id) => ({ id: `rich_${id}`, requires: [{ currency: id, amount: "1e999" }] })),
};
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const timed = (work) => {
  const start = performance.now();
  work();
  return performance.now() - start;
};

// A frame multiplies 30 rates by its length, adds each to a balance and a lifetime total, and tests a goal on each.
const waymarkFrame = (save) => {
  const rates = incomes.map((income) => waymark.amount(income));
  return (seconds) => {
    save.advance(seconds * 1000);
    for (let i = 0; i < ids.length; ++i) save.accrue(ids[i], rates[i].mul(seconds));
  };
};
const goal = new Decimal("1e999");
const purses = ids.map((_, index) => ({
  rate: new Decimal(incomes[index]),
  balance: new Decimal(0),
  earned: new Decimal(0),
  rich: false,
}));
const decimalFrame = (seconds) => {
  for (const purse of purses) {
    const income = purse.rate.mul(seconds);
    purse.balance = purse.balance.add(income);
    purse.earned = purse.earned.add(income);
    purse.rich ||= purse.balance.gte(goal);
  }
};

export async function frames() {
  const save = await waymark.open("frames", rules);
  const prepared = save.frame(ids.map((currency) => ({ do: "accrue", currency })));
  const amounts = new Float64Array(ids.length);
  const preparedFrame = (seconds) => {
    for (let i = 0; i < ids.length; ++i) amounts[i] = incomes[i] * seconds;
    prepared(seconds * 1000, amounts);
  };
  const steady = await waymark.open("rates", rules);
  ids.forEach((id, index) => steady.setRate(id, incomes[index]));
  const kinds = {
    Waymark: waymarkFrame(save),
    "Waymark's prepared frame": preparedFrame,
    "Waymark's rates and one read": (seconds) => (steady.advance(seconds * 1000), steady.balance(ids[0])),
    "break_infinity.js": decimalFrame,
  };
  const rounds = Object.fromEntries(Object.keys(kinds).map((name) => [name, []]));
  for (let round = 0; round < 15; ++round, await save.flush()) {
    for (const [name, frame] of Object.entries(kinds)) {
      rounds[name].push(
        timed(() => {
          for (let i = 0; i < 5000; ++i) frame(0.016 + (i % 13) * 0.0001);
        }) / 5,
      );
    }
  }
  return Object.entries(rounds).map(([name, times]) => `a frame, ${name}: ${median(times).toFixed(2)} µs`);
}

export async function values() {
  const lines = [];
  const batches = (work, between = () => {}) => {
    const batch = (_, round) =>
      timed(() => {
        for (let i = 0; i < 100; ++i) work(100 * round + i);
      }) * 10;
    return `${median(Array.from({ length: 15 }, (...given) => (between(), batch(...given)))).toFixed(0)} µs`;
  };
  const whole = {
    gold: 0,
    things: Array.from({ length: 300 }, (_, id) => ({ id, name: `thing ${id}`, level: id % 97, seed: Math.random() })),
  };
  const played = (i) => ((whole.gold += 1.5), (whole.things[i % 300].level += 7), whole);
  const stored = await waymark.open("whole", rules);
  const setting = batches(
    (i) => stored.set("all", played(i)),
    () => stored.flush(),
  );
  await stored.close();
  const local = batches((i) => localStorage.setItem("all", JSON.stringify(played(i))));
  lines.push(`storing ${localStorage.getItem("all").length} bytes whole: Waymark ${setting}, localStorage ${local}`);

  const goal144 = Array.from({ length: 144 }, (_, n) => ({
    id: `g${n}`,
    requires: [{ stat: `s${n % 48}`, at_least: 1e9 + n }],
  }));
  const stat = Array.from({ length: 48 }, (_, n) => ({ id: `s${n}` }));
  const goals = await waymark.open("goals", { game: rules.game, stat, goal: goal144 }, { memory: true });
  const drawn = (changing) => (i) => {
    for (let n = 0; n < changing; ++n) goals.note(`s${(i + n) % 48}`);
    for (const { id } of goal144) goals.progress(id);
  };
  lines.push(`progress of 144 goals: ${batches(drawn(1))} when 3 have changed, ${batches(drawn(48))} when all have`);
  lines.push(`state(): ${batches(() => (goals.note("s0"), goals.state()))} after a change`);
  return lines;
}

export async function stalls() {
  const lines = [];
  // Every timer and every handler of IndexedDB is timed, which is all that runs on the main thread to save.
  let tasks = [];
  // The microtasks that a callback queues, such as the transaction's writes, run before a later one.
  const watched =
    (work) =>
    async (...given) => {
      const start = performance.now();
      work(...given);
      for (let turn = 0; turn < 20; ++turn) await null;
      tasks.push(performance.now() - start);
    };
  const plainTimeout = setTimeout;
  for (const [type, name] of [
    [IDBRequest, "onsuccess"],
    [IDBTransaction, "oncomplete"],
  ]) {
    const { set } = Object.getOwnPropertyDescriptor(type.prototype, name);
    Object.defineProperty(type.prototype, name, {
      set(handler) {
        set.call(this, watched(handler));
      },
    });
  }
  window.setTimeout = (work, delay) => plainTimeout(watched(work), delay);

  for (const [label, count] of [
    ["a small state", 5],
    ["100 KB", 1450],
  ]) {
    const things = Array.from({ length: count }, (_, id) => ({
      id,
      name: `thing ${id}`,
      level: id % 97,
      seed: Math.random(),
    }));
    const game = await waymark.open(label, rules);
    for (const thing of things) game.set(`thing ${thing.id}`, thing);
    await game.flush();
    const frame = waymarkFrame(game);
    const run = async (each) => {
      const longest = [];
      for (let second = 0; second < 15; ++second) {
        tasks = [];
        for (let i = 60 * second; i < 60 * (second + 1); ++i) {
          await new Promise((resolve) => plainTimeout(resolve, 16));
          tasks.push(timed(() => each(i, things[i % count])));
        }
        longest.push(Math.max(...tasks));
      }
      return `${Math.max(...longest).toFixed(1)} ms (in the median second, ${median(longest).toFixed(1)})`;
    };
    const ours = await run((i, thing) => {
      frame(0.016);
      if (i % 12 === 0) game.set(`thing ${thing.id}`, { ...thing, level: i });
    });
    await game.close();
    const theirs = await run((i, thing) => {
      decimalFrame(0.016);
      if (i % 12 !== 0) return;
      thing.level = i;
      localStorage.setItem(label, JSON.stringify({ purses, things }));
    });
    lines.push(
      `longest stall, ${label} (${localStorage.getItem(label).length} bytes): Waymark ${ours}, localStorage ${theirs}`,
    );
  }
  return lines;
}
