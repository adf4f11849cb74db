// Draws a save. The buttons are only offers: the rules decide, and a refusal says why.
/** @import { Action, GameState } from "waymark" */
import { byId, capital, element } from "./page.js";
import { belongings, describe, nameOf } from "./words.js";

/**
 * The parts of the compiled rules that say what to offer where.
 * @typedef {object} World
 * @property {{ win: string }} game
 * @property {{ id: string, region?: string, storage?: boolean }[]} place
 * @property {{ from: string, to: string, one_way?: boolean }[]} route
 * @property {{ id: string, installable?: boolean }[]} item
 * @property {{ id: string, at?: string[], takes?: Record<string, unknown> }[]} recipe
 */

/**
 * @param {GameState} game
 * @param {World} world
 * @returns {Record<"here" | "ways", Action[]>}
 */
function offers(game, world) {
  const at = game.place();
  const place = world.place.find(({ id }) => id === at);
  const neighbours = new Set([
    ...world.place.filter(({ id, region }) => id !== at && region && region === place?.region).map(({ id }) => id),
    ...world.route.flatMap(({ from, to, one_way }) => (from === at ? [to] : to === at && !one_way ? [from] : [])),
  ]);
  /** @type {Action[]} */
  const here = [];
  for (const { id, at: places } of world.recipe)
    if ((places?.includes(at) ?? true) && !game.used(id)) here.push({ do: "use", recipe: id });
  for (const item of Object.keys(game.lying(at))) here.push({ do: "take", item });
  for (const { id: item, installable } of world.item) {
    if (game.installed(item)) here.push({ do: "uninstall", item });
    else if (installable && game.carried(item) > 0) here.push({ do: "install", item });
    if (place?.storage && game.carried(item) > 0) here.push({ do: "drop", item });
  }
  return { here, ways: [...neighbours].map((id) => ({ do: "go", place: id })) };
}

/** The keys of the moves, in order. Those that the page uses for something else are left out. */
const keys = "1234567890acdefijklmnopqrstuvwxyz";

/**
 * @param {GameState} game
 * @param {World} world
 * @param {((action: Action) => void) | undefined} choose Without it, the moves are only shown.
 */
export function draw(game, world, choose) {
  const state = game.state();
  let count = 0;
  const button = (/** @type {Action} */ action) => {
    const key = keys[count++] ?? "";
    const label = "place" in action ? capital(nameOf(game, "place", action.place)) : describe(game, action);
    const text = element("span", "", label);
    if ("place" in action && !game.visited(action.place)) text.append(element("small", "", " ·\u00a0new"));
    const made = element("button", "", element("kbd", "", key.toUpperCase()), " ", text);
    return Object.assign(made, { ariaKeyShortcuts: key, disabled: !choose, onclick: () => choose?.(action) });
  };
  const group = (/** @type {string} */ title, /** @type {(Node | string)[]} */ content) =>
    content.length > 0 ? [element("h3", "", title), element("div", "row", ...content)] : [];

  const { here, ways } = offers(game, world);
  const hadFocus = byId("moves").contains(document.activeElement);
  byId("ending").hidden = !choose || !game.completed(world.game.win);
  byId("place").textContent = capital(nameOf(game, "place", game.place()));
  byId("moves").replaceChildren(
    ...group("Do", here.map(button)),
    ...group("Go to", ways.map(button)),
    ...group("You have", [belongings(game)]),
  );
  if (hadFocus) byId("moves").querySelector("button")?.focus({ preventScroll: true });

  const current = state.chapters.find(({ completed }) => !completed);
  byId("chapter-count").textContent = `${state.chapters_completed} of ${state.chapters.length}`;
  byId("chapters").replaceChildren(
    ...state.chapters.map((chapter) =>
      element("li", chapter.completed ? "done" : chapter === current ? "now" : "", chapter.name),
    ),
  );
}
