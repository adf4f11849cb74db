import { compareSave, importSave, open, removeSlot, WaymarkError } from "waymark";
import { watchGhost } from "./ghost.js";
import { ask, byId, describe, draw, element, nameOf, tell } from "./view.js";

const slot = "tide-clock";
const rules = await (await fetch("rules.json")).text();
/** @type {import("./view.js").World} */
const world = JSON.parse(rules);
/** How many hints the player has asked for since the last move. */
let tier = 0;
let isBusy = false;
let save = await start();

async function start() {
  const opened = await open(slot, rules, { repair: true }).catch(async (/** @type {unknown} */ error) => {
    if (!(error instanceof WaymarkError)) throw error;
    byId("trouble").textContent =
      error.code === "in_use" ? "The game is open in another tab. It will go on here when that closes." : error.message;
    if (error.code === "damaged" && (await ask(error.message, "Start a new game"))) await removeSlot(slot);
    else if (error.code !== "in_use") throw error;
    return open(slot, rules, { repair: true, wait: true });
  });
  byId("trouble").textContent = opened.repairReport.repaired ? opened.repairReport.text : "";
  byId("saved").textContent = "saves itself";
  opened.on("health", (health) => {
    byId("trouble").textContent = health.ok ? "" : `Download your save to keep it: ${health.message}.`;
    byId("saved").textContent = health.ok ? "saves itself" : "not saved";
  });
  opened.on("goal", ({ id, on }) => on && tell(`✓ ${opened.progress(id).name}`));
  return opened;
}

function refresh() {
  tier = 0;
  byId("hints").replaceChildren();
  byId("way-back").hidden = true;
  byId("hint-label").textContent = "Hint";
  draw(save, world, choose);
}

/** @param {import("waymark").Action} action */
function choose(action) {
  if (isBusy) return;
  tell(action.do === "go" ? "" : `${describe(save, action)}: done.`);
  const outcome = save.perform(action);
  if (outcome.ok) refresh();
  else tell(outcome.message, true);
}

/** Follows the hints on a copy of the save. */
async function nextMoves() {
  const copy = await save.copy();
  const moves = [];
  for (let { next } = await copy.hint(); next && moves.length < 4; { next } = await copy.hint()) {
    moves.push(`${describe(copy, next)}.`);
    copy.perform(next);
  }
  await copy.close();
  return moves.join(" ");
}

/** Each asking is plainer: the chapter, then what is new on the way, then the very next moves. */
async function giveHint() {
  const hint = await save.hint();
  const news = [hint.text, ...hint.steps.map((step) => `${step}.`)].join(" ");
  const tiers =
    hint.next && hint.chapter ? [`${nameOf(save, "goal", hint.chapter)}.`, news, await nextMoves()] : [hint.text];
  tier = Math.min(tier + 1, tiers.length);
  byId("hints").replaceChildren(...tiers.slice(0, tier).map((text) => element("li", "", text)));
  byId("hint-label").textContent = tier < tiers.length ? "Plainer" : "Hint";
  byId("way-back").hidden = hint.last_winnable === null;
}

/**
 * Closes the save for something that needs it closed, and opens it again whatever happens.
 * @param {() => Promise<unknown>} work
 */
async function whileClosed(work) {
  await save.close();
  try {
    await work();
  } finally {
    save = await start();
    refresh();
  }
}

/** @param {File} file */
async function upload(file) {
  const bytes = await file.arrayBuffer();
  await save.flush();
  const { relation, file: theirs, save: ours } = await compareSave(slot, bytes);
  if (theirs.game.id !== ours.game.id) return tell("That is a save of another game.", true);
  const how =
    relation === "forked"
      ? "This game and the file have each gone their own way."
      : "The file is older than this game.";
  const question = `${how} Chapters completed: ${ours.chapters_completed} here, ${theirs.chapters_completed} in the file.`;
  if ((relation === "forked" || relation === "file_behind") && !(await ask(question, "Use the file"))) return;
  await whileClosed(() => importSave(slot, bytes, { keep: "restore" }));
  tell("The save was uploaded.");
}

/**
 * Runs one thing at a time, and shows what goes wrong.
 * @param {() => Promise<unknown>} work
 */
const alone = (work) => async () => {
  if (isBusy) return;
  isBusy = true;
  await work().catch((/** @type {Error} */ error) => tell(error.message, true));
  isBusy = false;
};

const picker = /** @type {HTMLInputElement} */ (byId("file"));
picker.onchange = alone(async () => {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (file) await upload(file);
});
byId("upload").onclick = () => picker.click();
byId("download").onclick = alone(async () => {
  const href = URL.createObjectURL(new Blob([await save.export()]));
  Object.assign(document.createElement("a"), { href, download: "tide-clock.waymark" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
});
byId("restart").onclick = alone(async () => {
  if (await ask("Start again, and forget this game?", "Start again")) await whileClosed(() => removeSlot(slot));
  tell("");
});
byId("hint").onclick = alone(giveHint);
byId("way-back").onclick = alone(async () => {
  const outcome = await save.rewindToWinnable();
  refresh();
  tell(outcome.ok ? "You are back where the game could still be won." : outcome.message, !outcome.ok);
});
byId("watch").onclick = alone(async () => {
  const panels = [byId("help"), byId("keeping")];
  for (const panel of panels) panel.hidden = true;
  await watchGhost(save, world).finally(() => {
    for (const panel of panels) panel.hidden = false;
    tell("");
    refresh();
  });
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("button")].filter((button) => !button.closest("[hidden]"));
  buttons.find((button) => button.ariaKeyShortcuts?.toLowerCase() === event.key.toLowerCase())?.click();
});

refresh();
document.querySelector("main")?.removeAttribute("hidden");
