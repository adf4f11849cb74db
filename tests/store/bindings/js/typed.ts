// The compiler checks this, and nothing runs it.
import { defineRules, open, type Save } from "waymark";

const rules = defineRules({
  game: { id: "orchard", version: "1" },
  currency: [{ id: "gold", data: { icon: "coin.png" } }, { id: "gems" }],
  generator: [{ id: "press" }],
  flag: [{ id: "chest_*" }],
  goal: [{ id: "rich", requires: [{ any: [{ currency: "gold", amount: "1e9" }] }], gives: { gems: 1 } }],
});
const save = await open("slot", rules);
save.earn("gold", 1);
save.buy("press", { gold: 1 });
save.setFlag("chest_7");
save.set("anything", new Map());
save.perform({ do: "spend", currency: "gems", amount: 1n });
save.on("goal", ({ id }) => save.progress(id));
save.perform((await save.hint()).next!);
// @ts-expect-error: there is no such currency.
save.earn("glod", 1);
// @ts-expect-error: nor in a read.
save.balance("glod");
// @ts-expect-error: nor in a price.
save.buy("press", { glod: 1 });
// @ts-expect-error: nor in an action line.
save.perform({ do: "earn", currency: "glod", amount: 1 });
// @ts-expect-error: it is not of the family.
save.flag("door_7");
// @ts-expect-error: the rules have no stats.
save.note("steps");

// @ts-expect-error: a misspelt section.
defineRules({ game: { id: "g" }, currency: [{ id: "gold" }], goals: [] });
// @ts-expect-error: the same, given to `open`.
await open("slot", { game: { id: "g" }, currencies: [{ id: "gold" }] });
// @ts-expect-error: a misspelt key of a condition.
await open("slot", { game: { id: "g" }, goal: [{ id: "a", requires: [{ currency: "gold", amuont: 1 }] }] });
// @ts-expect-error: ids are known from rules that are given directly, too.
(await open("slot", { game: { id: "g" }, currency: [{ id: "gold" }] })).earn("glod", 1);

// Where the compiler cannot know the ids, they are strings.
declare const id: string;
const widened = { game: { id: "g" }, currency: [{ id: "gold" }], stat: [{ id: "best", combine: "max" }] };
const any: Save = save;
any.earn(id, 1);
(await open("slot", widened)).earn(id, 1);
(await open("slot", "text")).earn(id, 1);
(await open("slot", JSON.parse("{}"))).earn(id, 1);
(await open("slot")).earn(id, 1);
