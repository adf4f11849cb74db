import { open, WaymarkError } from "waymark";
import { watchGhost } from "./ghost.js";
import { offerHints } from "./hints.js";
import { offerFiles, rescue } from "./keeping.js";
import { alarm, byId, onPress, tell } from "./page.js";
import { draw } from "./view.js";
import { describe, excuse } from "./words.js";

const slot = "tide-clock";
const rules = await (await fetch("rules.json")).text();
/** @type {import("./view.js").World} */
const world = JSON.parse(rules);

/** @returns {Promise<import("waymark").Save>} */
async function start(wait = false) {
  try {
    return await open(slot, rules, { repair: true, wait });
  } catch (error) {
    if (!(error instanceof WaymarkError)) throw error;
    const isElsewhere = error.code === "in_use";
    alarm(isElsewhere ? "The game is open in another tab. It will go on here when that closes." : error.message);
    if (error.code === "damaged") await rescue(slot, rules);
    else if (!isElsewhere) throw error;
    return start(isElsewhere);
  }
}

const save = await start();
const redraw = () => draw(save, world, choose);

/** @param {import("waymark").Action} action */
function choose(action) {
  tell(action.do === "go" ? "" : `${describe(save, action)}: done.`);
  const outcome = save.perform(action);
  if (!outcome.ok) tell(excuse(save, action, outcome), true);
  else if (action.do === "go") byId("place").scrollIntoView({ block: "nearest" });
}

alarm("");
tell(save.repairReport.repaired ? save.repairReport.text : "", true);
save.subscribe(redraw);
save.on("goal", ({ id, on, origin }) => {
  if (!on || origin !== "play") return;
  tell(`✓ ${save.progress(id).name}`);
  if (id === world.game.win) requestAnimationFrame(() => byId("ending").scrollIntoView({ block: "nearest" }));
});
save.on("health", (health) => {
  alarm(health.ok ? "" : `Download your save to keep it: ${health.message}.`);
  byId("saved").textContent = health.ok ? "saves itself" : "not saved";
});

offerHints(save);
offerFiles(save, rules);
onPress("watch", () => watchGhost(save, world).finally(redraw));
redraw();
byId("game").hidden = false;
