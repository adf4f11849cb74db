// The game's wording. Players see the names in the rules, and never an id.
/** @import { Action, GameState, Kind, Refusal, Requirement } from "waymark" */
import { capital } from "./page.js";

/**
 * @param {GameState} game
 * @param {Kind} kind
 * @param {string} id
 */
export const nameOf = (game, kind, id) => game.names(kind)[id] ?? id;

/** @type {Record<string, string>} */
const verbs = { take: "Take", drop: "Leave", install: "Wear", uninstall: "Take off" };

/**
 * @param {GameState} game
 * @param {Action} action
 */
export function describe(game, action) {
  if ("place" in action) return `Go to ${nameOf(game, "place", action.place)}`;
  if ("recipe" in action) return capital(nameOf(game, "recipe", action.recipe));
  return "item" in action ? `${verbs[action.do]} the ${nameOf(game, "item", action.item)}` : capital(action.do);
}

/**
 * @param {Requirement} requirement
 * @returns {string}
 */
function need({ measure, name, parts }) {
  if (parts) return parts.map(need).join(measure === "any" ? " or " : " and ");
  if (measure === "goal") return `to ${name.toLowerCase()}`;
  if (measure === "installed") return `the ${name} on your belt`;
  return measure === "has" ? `the ${name}` : name;
}

/**
 * @param {GameState} game
 * @param {Action} action
 * @param {Refusal} refusal
 */
export function excuse(game, action, { code, unmet, missing, message }) {
  const needs = [
    ...unmet.map(need),
    ...Object.entries(missing).map(([id, count]) =>
      id in game.names("item") ? `the ${nameOf(game, "item", id)}` : `more ${nameOf(game, "currency", id)} (${count})`,
    ),
  ];
  if (needs.length > 0) return `First you need ${needs.join(" and ")}.`;
  if (code !== "not_allowed") return message;
  return action.do === "install" ? "There is room for only one light on your belt." : "You cannot carry any more.";
}

/** @param {GameState} game */
export function belongings(game) {
  const { carried, installed } = game.state();
  const all = [
    `pennies: ${game.balance("pennies").display()}`,
    ...Object.entries(carried).map(([id, copies]) => nameOf(game, "item", id) + (copies > 1 ? ` × ${copies}` : "")),
    ...installed.map((id) => `${nameOf(game, "item", id)} (worn)`),
  ];
  return capital(all.join(" · "));
}
