// What must work alike on a file in Node and on IndexedDB. Each scenario gets a name for its save.
import * as waymark from "waymark";
import { cellar, dungeon, orchard, update } from "./games.js";

const { amount, open } = waymark;

function equal(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`expected ${wanted}, and got ${got}`);
}

/** The code that `work` fails with. */
async function failure(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof waymark.WaymarkError) return error.code;
    throw error;
  }
  return "none";
}

async function played(name, rules, work, options) {
  const save = await open(name, rules, options);
  const result = await work(save);
  await save.close();
  return result;
}

export const scenarios = {
  async "a history limit trims as the game goes, and a code carries the present"(name) {
    const historyLimit = 10_000;
    const play = async (save) => {
      for (let round = 0; round < 30; ++round) {
        for (let action = 0; action < 100; ++action) save.earn("gold", Math.sqrt(save.seq));
        await save.flush();
      }
      return [save.state().digest, await save.exportCode()];
    };
    await played(name, orchard, play, { historyLimit });
    const [digest, code] = await played(name, orchard, play, { historyLimit });
    const { problems, summary } = await waymark.verify(name);
    equal(
      [problems, summary.trimmed > 4000, (await waymark.exportSave(name)).length <= historyLimit],
      [[], true, true],
    );
    equal((await waymark.compareSave(name, code)).relation, "same");

    equal((await waymark.importCode(`${name}-2`, code.replace(/.{40}/g, "$&\n"))).outcome, "created");
    await played(`${name}-2`, update, async (save) => {
      equal(await failure(() => save.importCode(code.slice(0, -1))), "damaged");
      equal((await save.importCode(code)).outcome, "unchanged");
      equal((await save.trim(0)).summary.trimmed, save.seq);
    });
    equal((await waymark.verify(`${name}-2`)).problems, []);
    equal((await waymark.trim(name, 0)).summary.trimmed, summary.seq);
    equal(await played(name, orchard, (save) => save.state().digest), digest);
  },

  async "slots share a profile, which the game reads and keeps its settings in"(name) {
    const folder = name.replace(/[^/\\]*$/, "");
    await played(`${name}-1`, dungeon, (save) => save.note("kills", 40));
    let profile = await waymark.openProfile(dungeon, { folder });
    const heard = [];
    profile.on("goal", ({ id }) => heard.push(id));
    profile.set("volume", 0.5);
    const [one, two] = [await open(`${name}-1`, dungeon), await open(`${name}-2`, dungeon)];
    two.note("kills", 60);
    equal([heard, two.balance("gems"), profile.stat("kills")], [["slayer"], "5", "100"]);
    await profile.close();
    one.setFlag("ending_good");
    await Promise.all([one.close(), two.close()]);

    const seen = (save) => [save.completed("slayer"), save.flag("ending_good"), save.balance("gems")];
    equal(await played(`${name}-3`, dungeon, seen), [true, true, "0"]);
    equal(await played(`${name}-4`, dungeon, seen, { profile: false }), [false, false, "0"]);
    await played(
      `${name}-4`,
      dungeon,
      async (save) => equal([await save.takeShared(`${name}-3`), save.stat("kills")], [{ ok: true }, "100"]),
      { profile: false },
    );
    profile = await waymark.openProfile(dungeon, { folder });
    equal(profile.get("volume"), 0.5);
    await profile.close();
  },

  async "a purchase is paid once, and is kept by the side that wins a fork"(name) {
    const gems = [{ do: "earn", currency: "gems", amount: 500 }];
    const options = { profile: false };
    const start = await played(name, dungeon, (save) => save.export(), options);
    await waymark.importSave(`${name}-phone`, start);
    await played(`${name}-phone`, dungeon, (save) => save.redeem("order-17", gems), options);
    await played(
      name,
      dungeon,
      async (save) => {
        save.note("kills");
        await save.import(`${name}-phone`, { keep: "save" });
        equal([save.redeem("order-17", gems).code, save.redeemed("order-17")], ["already_exists", true]);
      },
      options,
    );
    equal(await played(name, dungeon, (save) => save.balance("gems"), options), "500");
  },

  async "a game plays, closes and opens as it was"(name) {
    const save = await open(name, orchard);
    const heard = [];
    save.on("goal", ({ id, on }) => heard.push([id, on]));
    const { code, unmet } = save.buy("press", { gold: 45 });
    equal([code, unmet.map((one) => [one.name, one.current, one.needed])], ["locked", [["gold", "0", "50"]]]);
    equal(save.earn("gold", 60, "harvest"), { ok: true });
    equal(heard, [["open_press", true]]);
    equal(save.buy("press", { gold: 45 }), { ok: true });
    const short = save.buy("press", { gold: 45n });
    equal([short.code, short.missing], ["insufficient", { gold: "30" }]);
    equal(
      [
        save.perform({ do: "flag", flag: "clearance" }),
        save.learn("grafting"),
        save.set("name", { first: "Zoë" }),
      ].every((one) => one.ok),
      true,
    );
    const { digest } = save.state();
    await save.close();
    equal(
      [save.earn("gold", 1).code, save.state().digest, await failure(() => save.balance("gold"))],
      ["closed", digest, "closed"],
    );

    await played(name, undefined, (again) => {
      equal([again.state().digest, again.migration.created], [digest, false]);
      equal(again.currency("gold"), { balance: "15", earned: "60", spent: "45" });
      equal(again.generator("press"), { owned: 1, purchased_count: 1, unlocked: true, available: true });
      equal(
        [again.flag("clearance"), again.knows("grafting"), again.completed("rich"), again.get("name")],
        [true, true, false, { first: "Zoë" }],
      );
    });
  },

  async "amounts are exact in every form"() {
    await waymark.ready();
    equal(amount(0.1).add(0.2), "0.3");
    equal(
      [
        amount(-5),
        amount(2n ** 55n),
        amount({ mantissa: 1.5, exponent: 400 }),
        amount({ mantissa: -2, exponent: -7000000000 }),
      ],
      ["-5", "36028797018963968", "1.5e400", "-2e-7000000000"],
    );
    equal(
      [
        amount("1e400").mul("1e400").div(4).sub(0),
        amount(2.5).floor(),
        amount(2.5).ceil(),
        amount(5e-324),
        amount(1e21),
      ],
      ["2.5e799", "2", "3", "5e-324", "1e21"],
    );
    equal(
      [amount(1234).display(), amount(1234).display("up"), amount("0.1").toNumber(), amount(9) < amount(10)],
      ["1.23K", "1.24K", 0.1, true],
    );
    equal(
      [amount("1e400").gt("9e399"), amount("1e400").toNumber() === Infinity, amount(1).div(0).valid, amount(NaN).valid],
      [true, true, false, false],
    );
    equal(
      [amount(2).pow(10), amount(9).pow(0.5), amount("1e400").sqrt(), amount("1e400").log10()],
      ["1024", "3", "1e200", "400"],
    );
    equal([waymark.geometricCost(10, 2, 1, 3), waymark.maxAffordable(139, 10, 2, 1)], ["140", 2]);
    equal(await failure(() => amount("1,5")), "invalid_input");
  },

  async "bad input is refused, and changes nothing"(name) {
    await played(name, orchard, async (save) => {
      save.set("kept", 1);
      const before = structuredClone(save.state());
      const warnings = [];
      save.on("warning", ({ message }) => warnings.push(message));
      const loop = {};
      loop.self = loop;
      const refused = [
        ...[
          NaN,
          -1,
          Infinity,
          "ten",
          undefined,
          null,
          {},
          { mantissa: 1, exponent: 0.5 },
          { mantissa: 1, exponent: 1e30 },
          amount(1).div(0),
        ].map((bad) => save.earn("gold", bad)),
        ...[undefined, () => 1, { deep: [/x/] }, new WeakMap(), loop].map((bad) => save.set("kept", bad)),
        ...["gold\0", "\ud800", 7].map((bad) => save.earn(bad, 1)),
        ...[null, { do: "dance" }].map((bad) => save.perform(bad)),
        save.buy("press", { gold: NaN }),
      ];
      equal(
        refused.map((one) => one.code),
        refused.map(() => "invalid_input"),
      );
      equal([save.earn("glod", 1).code, save.state()], ["unknown_id", before]);
      equal(
        [save.balance("glod"), save.buy("press", { glod: 1 }).code, save.flag("clerance"), save.flag("clerance")],
        ["0", "unknown_id", false, false],
      );
      equal(warnings, [
        'unknown currency "glod" (did you mean "gold"?)',
        'unknown flag "clerance" (did you mean "clearance"?)',
      ]);
      equal(await failure(() => save.on("goals", () => {})), "invalid_input");
    });
    equal(await failure(() => open(`${name}-new`, "game = ")), "invalid_input");
    equal(await failure(() => open(`${name}-new`, orchard, { create: false })), "not_found");
    equal(await failure(() => open(name, orchard, { migrator: [] })), "invalid_input");
    equal(await played(name, "<!doctype html>", (save) => [save.migration.warnings.length, save.get("kept")]), [1, 1]);
  },

  async "listeners hear in order, and may act, throw, leave and close"(name) {
    const save = await open(name, orchard);
    const heard = [];
    save.on("warning", ({ message }) => heard.push(message));
    const leave = save.on("currency", ({ id, before, balance }) => heard.push(`${id} ${before} ${balance}`));
    save.on("stat", ({ id, value, before }) => heard.push(`${id} ${before} ${value}`));
    save.on("goal", () => {
      save.earn("gems", 5);
      throw new Error("oops");
    });
    save.on("goal", ({ id }) => heard.push(id));
    save.earn("gold", 50);
    leave();
    save.earn("gold", 1);
    save.note("best_rally", 17);
    equal(heard, [
      "gold 0 50",
      "open_press",
      "gems 0 5",
      'a listener of "goal" threw: oops',
      "best_rally undefined 17",
    ]);
    await new Promise((resolve) => {
      save.on("flag", () => resolve(save.close()));
      save.setFlag("clearance");
    });
    equal(await played(name, orchard, (again) => again.flag("clearance")), true);
  },

  async "stats, groups, progress and the clock"(name) {
    await played(name, orchard, async (save) => {
      equal(
        [
          save.stat("best_rally"),
          save.note("best_rally", 17).ok,
          save.note("best_rally", 3).ok,
          save.stat("best_rally"),
        ],
        [undefined, true, true, "17"],
      );
      equal(
        save.group([
          { do: "earn", currency: "gems", amount: 1 },
          { do: "spend", currency: "gold", amount: 1 },
        ]).code,
        "insufficient",
      );
      save.earn("gold", "1e300");
      const [bar] = save.progress("rich").requirements;
      equal([save.balance("gems"), bar.fraction < 0.01, bar.log_fraction > 0.9], ["0", true, true]);
      equal(
        [save.unlockedBy("generator", "press")[0].id, save.data("goal", "open_press"), save.chapters()[0].id],
        ["open_press", { steam: "PRESS" }, "rich"],
      );
      equal(
        [
          save.buy("press", {}, 3).ok,
          save.sell("press", { gems: 2 }).ok,
          save.refund("gems", 1).ok,
          save.balance("gems"),
          save.generator("press").owned,
        ],
        [true, true, true, "3", 2],
      );
      equal(
        [
          save.set("bag", { list: [1] }).ok,
          save.set("bag", 2, "/list/-").ok,
          save.get("bag"),
          save.set("big", amount("1e400")).ok,
          save.number("big"),
        ],
        [true, true, { list: [1, 2] }, true, "1e400"],
      );
      equal(
        [save.progress("replant", "reset").fraction, save.reset("replant").ok, save.balance("gold"), save.tick().ok],
        [1, true, "0", true],
      );
      for (let frame = 0; frame < 8; ++frame) save.advance(16.625);
      equal([await failure(() => save.advance(1e20)), save.time], ["too_large", 133]);
    });
  },

  async "rates pay as the clock moves, and a frame is judged whole"(name) {
    await played(name, orchard, async (save) => {
      equal([save.timeAway(60_000, 1e12), save.progress("open_press").time_until], [0, null]);
      save.setRate("gold", 10);
      equal(
        [save.rate("gold"), save.cap("gold"), save.timeUntil("gold", 20), save.timeUntil("gems", 1)],
        ["10", undefined, 2000, undefined],
      );
      equal([save.timeUntilNextGoal(), save.progress("open_press").time_until], [5000, 5000]);
      await save.flush();
      save.advance(save.timeAway(60_000, 1e12 + 1000));
      equal([save.balance("gold"), save.setRate("gold", 0).ok], ["10", true]);
      const frame = save.frame([
        { do: "accrue", currency: "gold" },
        { do: "drain", currency: "gold" },
        { do: "track", stat: "steps" },
      ]);
      equal(
        [frame(0.5, [100, 100, 1]).ok, frame(0.5, ["1.5", amount(1), 2n]).ok, frame(1, [1]).code],
        [true, true, "invalid_input"],
      );
      equal(
        [save.balance("gold"), save.stat("steps"), save.completed("open_press"), save.time],
        ["10.5", "3", false, 1001],
      );
    });
  },

  async "a checkpoint can be returned to after reopening"(name) {
    const digest = await played(name, orchard, (save) => {
      save.earn("gold", 10);
      save.checkpoint("quick");
      const then = save.state().digest;
      save.earn("gold", 90);
      return then;
    });
    await played(name, orchard, async (save) => {
      const { seq } = save;
      equal([await save.rewind("quick"), save.state().digest], [{ ok: true }, digest]);
      equal(
        [await save.rewind(seq), save.balance("gold"), (await save.rewind("never")).ok],
        [{ ok: true }, "100", false],
      );
    });
  },

  async "an update judges the history, and runs each migrator once"(name) {
    await played(name, orchard, (save) => [save.earn("gold", 120), save.buy("press", { gold: 100 })]);
    const failing = { name: "failing", run: async () => [] };
    equal(await failure(() => open(name, update, { migrators: [failing] })), "migrator_failed");
    let runs = 0;
    const refund = {
      name: "refund",
      run({ forEachEvent, state, previousVersion, gaps }) {
        equal([previousVersion, state.balance("gold"), gaps], ["1.0.0", "20", []]);
        let paid = amount(0);
        forEachEvent(
          (event) => (paid = paid.add(event.type === "spent" && event.related === "press" ? event.amount : 0)),
        );
        ++runs;
        return [{ do: "refund", currency: "gold", amount: paid.div(2) }];
      },
    };
    equal((await waymark.previewMigration(name, update)).goals_gained, ["hundred"]);
    await played(
      name,
      update,
      (save) => {
        const heard = [];
        save.on("goal", (goal) => heard.push(goal));
        equal(heard, [{ id: "hundred", origin: "opening", on: true }]);
        equal(
          [save.migration.unlocked, save.migration.migrators_run, save.balance("gold")],
          [["flag:clearance"], ["refund"], "70"],
        );
      },
      { migrators: [refund] },
    );
    equal([await played(name, update, (save) => save.balance("gold"), { migrators: [refund] }), runs], ["70", 1]);
    equal(await failure(() => open(name, orchard)), "newer_game");
  },

  async "an old save is imported from an object, once"(name) {
    const map = { currencies: { gold: "/wallet/gold" }, generators: "/machines", values: { name: "/name" } };
    const data = { wallet: { gold: { mantissa: 2.5, exponent: 400 } }, machines: { press: 3 }, name: "Zoë" };
    equal(
      await failure(() => open(name, orchard, { oldSave: { data: { wallet: { gold: "lots" } }, map } })),
      "invalid_input",
    );
    const seen = (save) => [
      save.migration.imported,
      save.balance("gold"),
      save.generator("press").owned,
      save.get("name"),
    ];
    equal(await played(name, orchard, seen, { oldSave: { data, map } }), [true, "2.5e400", 3, "Zoë"]);
    equal(await played(name, orchard, seen, { oldSave: { data: { name: "Other" }, map } }), [
      false,
      "2.5e400",
      3,
      "Zoë",
    ]);
    equal(
      await played(`${name}-text`, orchard, seen, {
        oldSave: { data: JSON.stringify(data), map: 'generators = "/machines"' },
      }),
      [true, "0", 3, undefined],
    );
    equal(await played(`${name}-none`, orchard, seen, { oldSave: { data: null, map } }), [false, "0", 0, undefined]);
  },

  async "bytes move a save, and a fork loses neither side"(name) {
    const earning = (where, gold) => played(where, orchard, (save) => (save.earn("gold", gold), save.export()));
    const other = `${name}-other`;
    const start = await earning(name, 1);
    equal((await waymark.importSave(other, start)).outcome, "created");
    equal((await waymark.importSave(name, await earning(other, 2))).outcome, "caught_up");
    equal((await waymark.importSave(name, start.buffer)).outcome, "unchanged");

    const [ours, theirs] = [await earning(name, 10), await earning(other, 20)];
    equal((await waymark.compareSave(name, theirs)).relation, "forked");
    equal(await failure(() => waymark.importSave(name, theirs)), "diverged");
    equal(await failure(() => waymark.importSave(name, theirs.slice(0, -9), { keep: "file" })), "damaged");
    equal(
      await failure(() => waymark.importSave(name, new TextEncoder().encode('{"gold": 5, "name": "an old save"}'))),
      "invalid_input",
    );
    const { outcome, loser } = await waymark.importSave(name, theirs, { keep: "file" });
    equal(
      [outcome, await waymark.summarize(await waymark.exportSave(loser))],
      ["kept_file", await waymark.summarize(ours)],
    );
    await played(name, orchard, async (save) => {
      equal(
        [save.balance("gold"), await failure(() => waymark.importSave(name, ours, { keep: "file" }))],
        ["23", "in_use"],
      );
    });
    equal((await waymark.verify(name)).problems, []);
  },

  // These failures leave virtual calls at the edge of a `try`, which WebKit gets wrong without pad-calls.js.
  async "a file that is cut short is refused with its name and the cause"(name) {
    const bytes = await played(name, orchard, (save) => (save.earn("gold", 60), save.export()));
    for (const size of [5, 40, bytes.length >> 1, bytes.length - 1]) {
      const file = new File([bytes.subarray(0, size)], "mine.waymark");
      for (const use of [() => waymark.summarize(file), () => waymark.compareSave(name, file)]) {
        const { code, message } = await use().catch((error) => error);
        equal([code, message.replace(/: it.*/, "")], ["damaged", 'the file "mine.waymark" is damaged']);
      }
    }
  },

  async "a newer game's file is refused by its name, and replaces nothing"(name) {
    const start = await played(name, orchard, (save) => (save.earn("gold", 1), save.export()));
    await waymark.importSave(`${name}-newer`, start);
    const file = new File([await played(`${name}-newer`, update, (save) => save.export())], "from my phone.waymark");
    const refusal = await waymark.importSave(name, file, { keep: "restore" }).catch((error) => error);
    equal([refusal.code, refusal.message.startsWith('"from my phone.waymark"')], ["newer_game", true]);
    await played(name, orchard, async (save) => equal(await failure(() => save.import(file)), "newer_game"));
    equal((await waymark.importSave(name, file, { rules: update })).outcome, "caught_up");
  },

  async "an open save is replaced and brought back, while another opening waits"(name) {
    const save = await open(name, orchard);
    save.earn("gold", 10);
    const early = await save.export();
    save.earn("gold", 90);
    const waiting = open(name, orchard, { wait: true });
    const heard = [];
    save.on("currency", ({ balance }) => heard.push(balance));
    equal([(await save.compare(early)).relation, (await save.import(early)).outcome], ["file_behind", "unchanged"]);
    const { loser } = await save.import(early, { keep: "restore" });
    equal([save.balance("gold"), save.completed("open_press")], ["10", false]);
    await save.import(loser);
    const anew = await save.startOver();
    save.earn("gold", 1);
    equal(await failure(() => save.import(anew.loser)), "diverged");
    await save.import(anew.loser, { keep: "restore" });
    equal([heard, save.health().durable], [["10", "100", "0", "1", "100"], save.seq]);
    await save.close();
    equal((await waiting).balance("gold"), "100");
    await (await waiting).close();
    equal((await waymark.verify(name)).problems, []);
  },

  async "a read gives the same object until it changes, and one subscriber hears of all"(name) {
    // As React's StrictMode does.
    const first = open(name, orchard).then((opened) => opened.close());
    const save = await open(name, orchard);
    await first;
    save.set("bag", { items: new Set(["key"]) });
    const reads = {
      gold: () => save.balance("gold"),
      gems: () => save.currency("gems"),
      press: () => save.generator("press"),
      rich: () => save.progress("rich"),
      bag: () => save.value("bag"),
      state: () => save.state(),
      flags: () => save.state().flags,
      chapters: () => save.chapters(),
      health: () => save.health(),
    };
    let calls = 0;
    const { subscribe } = save;
    const leave = subscribe(() => ++calls);
    const changedBy = (action) => {
      const before = Object.values(reads).map((read) => read());
      action();
      return Object.keys(reads).filter((key, index) => reads[key]() !== before[index]);
    };
    equal(
      changedBy(() => save.earn("gold", 1)),
      ["gold", "rich", "state"],
    );
    equal(
      changedBy(() => save.setFlag("clearance")),
      ["state", "flags"],
    );
    equal(
      changedBy(() => save.set("bag", { items: new Set() })),
      ["bag", "state"],
    );
    equal(
      changedBy(() => save.spend("gold", 5)),
      [],
    );
    leave();
    save.earn("gold", 60);
    equal([calls, save.progress("open_press").requirements[0].current], [3, "61"]);
    save.earn("gold", 1);
    equal(save.progress("open_press").requirements[0].current, "62");
    equal([new Proxy(save, {}).earn("gold", 1).ok, new Proxy(save.balance("gold"), {}).add(1)], [true, "64"]);
    await save.close();
  },

  async "slots are listed, copied and removed"(folder) {
    const [one, two] = [`${folder}/one`, `${folder}/zwei é.1`];
    await played(one, orchard, async (save) => {
      save.earn("gold", "1e309");
      equal(
        [await failure(() => open(one, orchard)), await failure(() => waymark.removeSlot(one))],
        ["in_use", "in_use"],
      );
    });
    await waymark.copySlot(one, two);
    equal(await failure(() => waymark.copySlot(one, two)), "already_exists");
    const listed = async () =>
      (await waymark.listSlots(folder)).map(({ name, summary }) => [name, summary.chapters_completed]).sort();
    equal(await listed(), [
      ["one", 1],
      ["zwei é.1", 1],
    ]);
    await waymark.removeSlot(one);
    equal([await listed(), await failure(() => waymark.removeSlot(one))], [[["zwei é.1", 1]], "not_found"]);
  },

  async "a load menu has fields and pictures, and renames, deletes and restores"(folder) {
    const [one, two, three] = ["one", "zwei é.1", "three"].map((name) => `${folder}/${name}`);
    const rules = { ...orchard, game: { ...orchard.game, summary: ["currency:gold", "value:level"] } };
    const shown = (slots) =>
      Promise.all(
        slots.map(async ({ name, summary, picture }) => [name, summary.fields["currency:gold"], await picture?.text()]),
      );
    const listed = async () => (await shown(await waymark.listSlots(folder))).sort();
    const binned = async () => shown(await waymark.listDeletedSlots(folder));
    await played(one, rules, async (save) => {
      save.group([
        { do: "earn", currency: "gold", amount: 5 },
        { do: "set", key: "level", value: 7 },
      ]);
      await save.flush();
      await waymark.setSlotPicture(one, new Blob(["view"]));
      equal((await waymark.listSlots(folder))[0].summary.fields, { "currency:gold": "5", "value:level": 7 });
      equal(await failure(() => waymark.renameSlot(one, two)), "in_use");
    });
    await waymark.renameSlot(one, two);
    await waymark.copySlot(two, three);
    equal(await listed(), [
      ["three", "5", "view"],
      ["zwei é.1", "5", "view"],
    ]);
    const refused = [
      () => waymark.renameSlot(two, three),
      () => waymark.renameSlot(one, `${folder}/four`),
      () => waymark.setSlotPicture(one, new Uint8Array(1)),
      () => waymark.setSlotPicture(two, new Uint8Array(2 ** 20 + 1)),
      () => waymark.setSlotPicture(two, "data:image/png;base64,"),
      () => waymark.restoreSlot(two),
    ];
    const codes = [];
    for (const work of refused) codes.push(await failure(work));
    equal(codes, ["already_exists", "not_found", "not_found", "invalid_input", "invalid_input", "not_found"]);

    await waymark.removeSlot(two);
    await played(two, rules, (save) => save.earn("gold", 9));
    await waymark.removeSlot(two);
    equal(await binned(), [
      ["zwei é.1", "9", null],
      ["zwei é.1", "5", "view"],
    ]);
    const [, older] = await waymark.listDeletedSlots(folder);
    await waymark.restoreSlot(two);
    equal([older.id, await failure(() => waymark.restoreSlot(older))], ["zwei é.1/1", "already_exists"]);
    await waymark.restoreSlot(older, { as: one });
    await waymark.setSlotPicture(three, null);
    equal(await listed(), [
      ["one", "5", "view"],
      ["three", "5", null],
      ["zwei é.1", "9", null],
    ]);
    equal([await binned(), await played(one, rules, (save) => save.get("level"))], [[], 7]);

    await waymark.removeSlot(one, { forever: true });
    await waymark.removeSlot(two);
    await waymark.removeSlot(three);
    await waymark.removeSlot((await waymark.listDeletedSlots(folder))[0]);
    equal(await binned(), [["zwei é.1", "9", null]]);
    await waymark.emptyBin(folder);
    equal([await listed(), await binned(), await failure(() => waymark.restoreSlot(one))], [[], [], "not_found"]);
  },

  async "a waiting opening gets the save when it is closed"(name) {
    const first = await open(name, orchard);
    equal(await failure(() => open(name, orchard, { wait: true, signal: AbortSignal.timeout(20) })), "cancelled");
    const second = open(name, orchard, { wait: true });
    first.earn("gold", 7);
    await first.close();
    equal((await second).balance("gold"), "7");
    await (await second).close();
  },

  async "a long history is exported, compared and judged like a short one"(name) {
    const [before, bytes] = await played(name, orchard, async (save) => {
      // Each of these commits is large enough to be a chunk.
      for (let chunk = 0; chunk < 20; ++chunk, await save.flush()) {
        for (let i = 0; i < 900; ++i) save.earn("gems", 1);
        if (chunk === 3) equal([save.earn("gold", 100).ok, save.spend("gold", 100).ok], [true, true]);
      }
      save.accrue("gems", 0.5);
      const blob = await save.exportBlob();
      equal(
        [(await save.compare(blob)).relation, (await save.stateAt(save.seq)).digest],
        ["same", save.state().digest],
      );
      return [save.state().digest, await save.export()];
    });
    const { digest, problems } = await waymark.verify(name);
    equal([digest, problems, (await waymark.compareSave(name, bytes)).relation], [before, [], "same"]);
    const previewed = await waymark.previewMigration(name, update);
    const { gained } = await played(name, update, (save) => save.migration);
    equal([gained.map(({ id }) => id), gained[0].seq < 4000, previewed.gained], [["hundred"], true, gained]);
    equal((await waymark.summarize(await waymark.exportSaveBlob(name))).game.version, "1.1.0");
  },

  async "the history answers questions"(name) {
    await played(name, orchard, async (save) => {
      save.earn("gold", 40, "wages");
      const { seq } = save;
      save.spend("gold", 30, "tax");
      equal((await save.why("press")).description.join("\n").includes("gold balance 40 of 50"), true);
      equal(
        [(await save.stateAt(seq)).currencies.gold.balance, await save.bisect({ currency: "gold", amount: 35 })],
        ["40", seq],
      );
      equal(
        (await save.events({ types: ["spent"], ids: ["gold"] })).map(({ why, amount }) => [why, amount]),
        [["tax", "30"]],
      );
      equal(
        [(await save.diff(seq, save.seq)).description.length > 0, await failure(() => save.why("nothing"))],
        [true, "unknown_id"],
      );
      await save.fork(seq, `${name}-fork`);
      equal(await played(`${name}-fork`, orchard, (fork) => fork.balance("gold")), "40");
      equal([(await save.replayPage()).html.includes("<html"), await save.seqAt(0)], [true, save.seq]);
    });
  },

  async "hints lead out of a softlock, and the ghost wins on a copy"(name) {
    equal((await waymark.check(cellar)).softlocks.length, 1);
    equal(
      [(await waymark.ways(cellar)).ways[0].items, (await waymark.map(cellar)).dot.includes("key")],
      [["key"], true],
    );
    await played(name, await waymark.compile(cellar), async (save) => {
      equal(
        save.chapters().map(({ id }) => id),
        ["find_key", "escape"],
      );
      const { seq } = save;
      save.perform({ do: "go", place: "pit" });
      const stuck = await save.hint();
      equal(
        [stuck.status, stuck.last_winnable, await save.rewindToWinnable(), save.place()],
        ["stuck", seq, { ok: true }, "hall"],
      );

      const copy = await save.copy();
      const ghost = await copy.ghost({ stepTime: 100 });
      equal(ghost.advance(25).fraction, 0.25);
      for (let frame = 0; frame < 100 && !ghost.finished; ++frame)
        for (const { action } of ghost.advance(70).due) equal(copy.perform(action), { ok: true });
      equal([copy.completed("escape"), save.completed("escape")], [true, false]);
      await copy.close();

      const guided = await save.copy();
      const guide = await guided.ghost();
      guided.perform({ do: "go", place: "attic" });
      guided.take("key");
      guided.go("hall");
      let frame = await guide.follow(guided);
      for (let step = 0; step < 10 && frame.status === "playing"; ++step) {
        guided.perform(guide.moves[frame.current.move].action);
        frame = await guide.follow(guided, "done");
      }
      equal(
        [frame.status, guided.completed("escape"), waymark.followHint(await save.hint()).step],
        ["finished", true, null],
      );
      await guided.close();

      const stop = new AbortController();
      const cancelled = failure(() => save.hint({ signal: stop.signal }));
      stop.abort();
      equal(await cancelled, "cancelled");
      for (let move = 0; move < 4; ++move) equal(save.perform((await save.hint()).next), { ok: true });
      equal((await save.hint()).status, "done");
    });
  },
};
