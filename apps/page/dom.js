// Small helpers for the document. Text always goes in as text, never as markup.

/** @param {string} id */
export function element(id) {
  const found = document.getElementById(id);
  if (found === null) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * An input, select or textarea.
 * @param {string} id
 */
export function field(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * Leaves the same text alone, so that it is not announced again and can be selected.
 * @param {string | Element} target
 * @param {string | number} text
 */
export function setText(target, text) {
  const holder = typeof target === "string" ? element(target) : target;
  if (holder.textContent !== String(text)) holder.textContent = String(text);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | number} text
 */
export function create(tag, text = "") {
  const made = document.createElement(tag);
  made.textContent = String(text);
  return made;
}

/**
 * Sets an attribute, or removes it.
 * @param {Element} target
 * @param {string} name
 * @param {string | null} value
 */
export function setAttribute(target, name, value) {
  if (value === null) target.removeAttribute(name);
  else target.setAttribute(name, value);
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {string} id
 * @param {boolean} enabled
 */
export function enable(id, enabled) {
  element(id).setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {string} id
 * @param {() => unknown} action runs only while the button is enabled
 */
export function onClick(id, action) {
  const button = element(id);
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * Lets arrows go from button to button, in a group that is one stop for Tab.
 * @param {HTMLElement} group
 * @param {(index: number) => void} onMove
 */
export function roveWithArrows(group, onMove = () => undefined) {
  group.addEventListener("keydown", (event) => {
    const buttons = [...group.querySelectorAll("button")];
    const here = buttons.findIndex((button) => button === event.target);
    const inRow = buttons.filter((button) => button.offsetTop === buttons[0].offsetTop).length;
    const down = inRow < buttons.length ? inRow : 1;
    /** @type {Record<string, number>} */
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -down, ArrowDown: down, Home: -Infinity, End: Infinity };
    if (!(event.key in steps) || event.altKey) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(here + steps[event.key], buttons.length - 1));
    buttons[next].focus();
    onMove(next);
  });
}

let lastInput = "";
for (const kind of ["keydown", "pointerdown"]) addEventListener(kind, () => (lastInput = kind), true);

/** Whether the user's last action was a key. */
export const byKeyboard = () => lastInput === "keydown";

/**
 * Tells a screen reader.
 * @param {string} text
 */
export function announce(text) {
  setText("announcer", text);
}

/**
 * "1 move", "1,234 moves".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * One of the server's messages as a sentence.
 * @param {string} message
 */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}
