// Draws a save. The buttons are only offers: the rules decide, and a refusal says why.
/** @import { Action, GameState, Kind } from "waymark" */

/**
 * The parts of the compiled rules that say what to offer where.
 * @typedef {object} World
 * @property {{ id: string, region?: string, storage?: boolean }[]} place
 * @property {{ from: string, to: string, one_way?: boolean }[]} route
 * @property {{ id: string, installable?: boolean }[]} item
 * @property {{ id: string, at?: string[], takes?: Record<string, unknown> }[]} recipe
 */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/**
 * @param {GameState} game
 * @param {Kind} kind
 * @param {string} id
 */
export const nameOf = (game, kind, id) => game.names(kind)[id] ?? id;

/**
 * @param {GameState} game
 * @param {Action} action
 */
export function describe(game, action) {
  if ("place" in action) return `Go to ${nameOf(game, "place", action.place)}`;
  if ("recipe" in action) return capital(nameOf(game, "recipe", action.recipe));
  if (!("item" in action)) return capital(action.do);
  const verb = { take: "Take", drop: "Leave", install: "Wear", uninstall: "Take off" }[action.do];
  return `${verb} the ${nameOf(game, "item", action.item)}`;
}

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
    const made = element("button", "", element("kbd", "", key.toUpperCase()), ` ${label}`);
    if ("place" in action && !game.visited(action.place)) made.append(element("small", "", " · new"));
    return Object.assign(made, { ariaKeyShortcuts: key, disabled: !choose, onclick: () => choose?.(action) });
  };
  const group = (/** @type {string} */ title, /** @type {(Node | string)[]} */ content) =>
    content.length > 0 ? [element("h3", "", title), element("div", "row", ...content)] : [];

  const { here, ways } = offers(game, world);
  const bag = [
    `pennies: ${game.balance("pennies").display()}`,
    ...Object.entries(state.carried).map(
      ([id, copies]) => nameOf(game, "item", id) + (copies > 1 ? ` × ${copies}` : ""),
    ),
    ...state.installed.map((id) => `${nameOf(game, "item", id)} (worn)`),
  ];
  const hadFocus = byId("moves").contains(document.activeElement);
  byId("place").textContent = capital(nameOf(game, "place", game.place()));
  byId("moves").replaceChildren(
    ...group("Do", here.map(button)),
    ...group("Go to", ways.map(button)),
    ...group("You have", [capital(bag.join(" · "))]),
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

/**
 * @param {string} text
 * @param {boolean} [refused]
 */
export function tell(text, refused = false) {
  Object.assign(byId("news"), { textContent: capital(text), className: refused ? "refused" : "" });
}

/**
 * Resolves to whether the player chose `yes`.
 * @param {string} text
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(text, yes) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("question-text").textContent = text;
  byId("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
