// Hints are worked out in a worker, so the player can go on meanwhile.
/** @import { Save } from "waymark" */
import { byId, element, onPress, tell } from "./page.js";
import { describe, nameOf } from "./words.js";

/**
 * Follows the hints on a copy of the save.
 * @param {Save} save
 */
async function nextMoves(save) {
  const copy = await save.copy();
  const moves = [];
  for (let { next } = await copy.hint(); next && moves.length < 4; { next } = await copy.hint()) {
    moves.push(`${describe(copy, next)}.`);
    copy.perform(next);
  }
  await copy.close();
  return moves.join(" ");
}

/**
 * Each is plainer than the last: the chapter, then what is new on the way, then the very next moves.
 * @param {Save} save
 */
async function hintsFor(save) {
  const hint = await save.hint();
  const news = [hint.text, ...hint.steps.map((step) => `${step}.`)].join(" ");
  const tiers =
    hint.next && hint.chapter ? [`${nameOf(save, "goal", hint.chapter)}.`, news, await nextMoves(save)] : [hint.text];
  return { tiers, hasWayBack: hint.last_winnable !== null };
}

/** @param {Save} save */
export function offerHints(save) {
  /** Those of the present moment, once the player has asked. @type {ReturnType<typeof hintsFor> | undefined} */
  let hints;
  let asked = 0;

  /** @param {string[]} lines */
  const show = (lines, hasMore = false, hasWayBack = false) => {
    byId("hints").replaceChildren(...lines.map((text) => element("li", "", text)));
    byId("hint-label").textContent = hasMore ? "Plainer" : "Hint";
    byId("way-back").hidden = !hasWayBack;
  };
  const forget = () => {
    [hints, asked] = [undefined, 0];
    byId("thinking").hidden = true;
    show([]);
  };
  save.subscribe(forget);

  byId("hint").onclick = async () => {
    tell("");
    ++asked;
    if (!hints) byId("thinking").hidden = false;
    const awaited = (hints ??= hintsFor(save));
    try {
      const { tiers, hasWayBack } = await awaited;
      if (awaited !== hints) return;
      byId("thinking").hidden = true;
      show(tiers.slice(0, asked), asked < tiers.length, hasWayBack);
    } catch (error) {
      forget();
      tell(/** @type {Error} */ (error).message, true);
    }
  };
  onPress("way-back", async () => {
    const outcome = await save.rewindToWinnable();
    tell(outcome.ok ? "You are back where the game could still be won." : outcome.message, !outcome.ok);
  });
}
