// Downloading, uploading, copying, pasting and starting again. Whatever these replace, the library keeps, so each can be undone.
/** @import { Save } from "waymark" */
import { importSave, open, removeSlot, WaymarkError } from "waymark";
import { ask, busy, byId, capital, element, onPress, tell } from "./page.js";
import { belongings, nameOf } from "./words.js";

/** @type {Record<string, string>} */
const faults = {
  other_game: "is a save of another game.",
  newer_game: "is from a newer version of the game. Reload this page to update it.",
  newer_format: "is from a newer version of the game. Reload this page to update it.",
  invalid_input: "is not a save of this game.",
  damaged: "is damaged.",
};

/**
 * @param {string} id The button that asks for a file.
 * @param {(file: File) => Promise<unknown>} work
 */
function onUpload(id, work) {
  const picker = /** @type {HTMLInputElement} */ (byId("file"));
  byId(id).onclick = () => picker.click();
  picker.onchange = () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (!file) return;
    busy(id, () =>
      work(file).catch((/** @type {unknown} */ error) => {
        if (!(error instanceof WaymarkError && error.code in faults)) throw error;
        tell(`“${file.name}” ${faults[error.code]} Nothing was changed.`, true);
      }),
    );
  };
}

/**
 * @param {string} title
 * @param {Save} game
 * @param {import("waymark").Summary} summary
 */
function side(title, game, { chapters_completed, chapters_total, last_played }) {
  const when = new Date(last_played).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const lines = [
    capital(nameOf(game, "place", game.place())),
    belongings(game),
    `${chapters_completed} of ${chapters_total} chapters`,
    `Last played ${when}`,
  ];
  return element("section", "", element("h3", "", title), ...lines.map((line) => element("p", "", line)));
}

/**
 * Asks only if play would be set aside.
 * @param {Save} save
 * @param {string} rules
 * @param {File | string} file A string is a save code.
 */
async function isWanted(save, rules, file) {
  const theirs = await open("preview", rules, { memory: true });
  try {
    const keep = "restore";
    await (typeof file === "string" ? theirs.importCode(file, { keep }) : theirs.import(file, { keep }));
    const found = await save.compare(file);
    if (found.relation === "same" || found.relation === "file_ahead") return true;
    const how =
      found.relation === "forked"
        ? "This game and the file have each gone their own way."
        : "The file is older than this game.";
    const sides = [side("This game", save, found.save), side("The file", theirs, found.file)];
    return await ask(`${how} Using the file replaces this game. You can undo that.`, "Use the file", ...sides);
  } finally {
    await theirs.close();
  }
}

/** @param {string} value */
function codeBox(value) {
  const look = { rows: 6, spellcheck: false, ariaLabel: "Save code", style: "width: 100%; word-break: break-all" };
  return Object.assign(document.createElement("textarea"), { ...look, value, readOnly: value !== "" });
}

/**
 * Where the game that was last replaced is kept. Given a name, it remembers that.
 * @param {string} [name]
 */
function replaced(name) {
  try {
    if (name !== undefined) localStorage.setItem("tide-clock-replaced", name);
    return localStorage.getItem("tide-clock-replaced") ?? "";
  } catch {
    // The player has blocked the site's data.
    return name ?? "";
  }
}

/**
 * @param {Save} save
 * @param {string} rules
 */
export function offerFiles(save, rules) {
  let earlier = replaced();
  byId("undo").hidden = earlier === "";
  /**
   * @param {{ loser: string }} report
   * @param {string} news
   */
  const done = ({ loser }, news) => {
    if (loser !== "") earlier = replaced(loser);
    byId("undo").hidden = earlier === "";
    tell(news);
  };

  onPress("download", async () => {
    const href = URL.createObjectURL(new Blob([await save.export()]));
    Object.assign(document.createElement("a"), { href, download: "tide-clock.waymark" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
  onUpload("upload", async (file) => {
    if (await isWanted(save, rules, file)) done(await save.import(file, { keep: "restore" }), `Loaded “${file.name}”.`);
  });
  onPress("copy", async () => {
    const box = codeBox(await save.exportCode());
    box.onfocus = () => box.select();
    if (!(await ask("This text is your whole game.", "Copy it", box))) return;
    await navigator.clipboard.writeText(box.value);
    tell("Copied.");
  });
  onPress("paste", async () => {
    const box = codeBox("");
    if (!(await ask("Paste the text of a save.", "Load it", box))) return;
    if (await isWanted(save, rules, box.value))
      done(await save.importCode(box.value, { keep: "restore" }), "Loaded the pasted game.");
  });
  const startOver = async () => {
    if (await ask("Start a new game? You can undo that.", "Start again")) done(await save.startOver(), "A new game.");
  };
  onPress("restart", startOver);
  onPress("again", startOver);
  onPress("undo", async () => {
    const report = await save.import(earlier, { keep: "restore" });
    earlier = replaced("");
    done(report, "The game that you had before is back.");
  });
}

/**
 * For a save that cannot be opened. Resolves when the player has uploaded another, or given it up.
 * @param {string} slot
 * @param {string} rules
 */
export async function rescue(slot, rules) {
  byId("rescue").hidden = false;
  await new Promise((resolve) => {
    onUpload("rescue-upload", async (file) => resolve(await importSave(slot, file, { keep: "restore", rules })));
    onPress("rescue-restart", async () => {
      if (await ask("Delete the damaged save for good?", "Start again"))
        resolve(await removeSlot(slot, { forever: true }));
    });
  });
  replaced("");
  byId("rescue").hidden = true;
}
