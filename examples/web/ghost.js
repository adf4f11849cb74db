// The ghost plays to the end on a copy of the save, so the player's own game stays as it is.
import { byId, capital, tell } from "./page.js";
import { draw } from "./view.js";

const speed = /** @type {HTMLInputElement} */ (byId("speed"));
const progress = /** @type {HTMLProgressElement} */ (byId("ghost-progress"));

/**
 * Resolves when the player leaves it.
 * @param {import("waymark").Save} save
 * @param {import("./view.js").World} world
 */
export async function watchGhost(save, world) {
  const copy = await save.copy();
  try {
    await watch(await copy.ghost(), copy, world);
  } finally {
    await copy.close();
  }
}

/** @param {boolean} isShown */
function showGhost(isShown) {
  byId("ghost").hidden = !isShown;
  byId("help").hidden = byId("keeping").hidden = isShown;
  tell("");
}

/**
 * @param {import("waymark").Ghost} ghost
 * @param {import("waymark").Save} copy
 * @param {import("./view.js").World} world
 */
async function watch(ghost, copy, world) {
  let isWatching = true;
  byId("leave-ghost").onclick = () => (isWatching = false);
  showGhost(true);
  byId("ghost").scrollIntoView({ block: "nearest" });
  copy.on("goal", ({ id }) => tell(`✓ ${copy.progress(id).name}`));
  draw(copy, world, undefined);

  for (let last = performance.now(); isWatching;) {
    /** @type {number} */
    const now = await new Promise(requestAnimationFrame);
    const factor = 2 ** speed.valueAsNumber;
    const { due, current, fraction } = ghost.advance((now - last) * factor);
    last = now;
    for (const { action } of due) if (action) copy.perform(action);
    if (due.length > 0) draw(copy, world, undefined);
    const purpose = capital(ghost.moves[current?.move ?? -1]?.purpose ?? "The ghost has set the clock going.");
    byId("ghost-step").textContent =
      current && capital(current.text) !== purpose ? `${purpose} ${current.text}.` : purpose;
    byId("speed-shown").textContent = `${Number(factor.toPrecision(3))}×`;
    progress.value = current ? fraction : 1;
  }
  showGhost(false);
}
