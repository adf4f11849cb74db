// What any page needs: messages, a question, buttons that take time, and keys.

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
 * Says how the player's last deed went, until the next one.
 * @param {string} text
 */
export function tell(text, refused = false) {
  Object.assign(byId("news"), { textContent: capital(text), className: refused ? "refused" : "" });
}

/**
 * Shows what is wrong for as long as it is.
 * @param {string} text
 */
export function alarm(text) {
  byId("trouble").textContent = capital(text);
}

/**
 * Resolves to whether the player chose `yes`.
 * @param {string} text
 * @param {string} yes
 * @param {Node[]} details
 * @returns {Promise<boolean>}
 */
export function ask(text, yes, ...details) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("question-text").textContent = text;
  byId("question-details").replaceChildren(...details);
  byId("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

/**
 * Marks a button as busy during `work`, and shows what goes wrong.
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
export async function busy(id, work) {
  if (byId(id).hasAttribute("aria-busy")) return;
  byId(id).setAttribute("aria-busy", "true");
  tell("");
  await work().catch((/** @type {Error} */ error) => tell(error.message, true));
  byId(id).removeAttribute("aria-busy");
}

/**
 * @param {string} id
 * @param {() => Promise<unknown>} work
 */
export function onPress(id, work) {
  byId(id).onclick = () => busy(id, work);
}

// The second half of a double click must not press the button that the first half brought to that spot.
/** @type {string | null | undefined} */
let firstPressed;
addEventListener(
  "click",
  (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button")?.lastChild?.textContent;
    if (event.detail <= 1) firstPressed = pressed;
    else if (pressed && pressed !== firstPressed) {
      event.stopPropagation();
      event.preventDefault();
    }
  },
  { capture: true },
);

addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const buttons = [...document.querySelectorAll("button")].filter((button) => !button.closest("[hidden]"));
  buttons.find((button) => button.ariaKeyShortcuts?.toLowerCase() === event.key.toLowerCase())?.click();
});
