// What the browser keeps: best results and the switches between visits, and each tab's games. Where it
// keeps nothing, as in some private windows, they last as long as the page.

/** @typedef {"localStorage" | "sessionStorage"} Store */

const PREFIX = "slidedb ";

/** @type {Map<string, string>} */
const unkept = new Map();

/**
 * @param {string} key
 * @param {Store} store
 * @returns {any} null if there is none
 */
export function recall(key, store = "localStorage") {
  try {
    return JSON.parse(unkept.get(key) || window[store].getItem(PREFIX + key) || "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 * @param {Store} store
 */
export function keep(key, value, store = "localStorage") {
  try {
    window[store].setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    unkept.set(key, JSON.stringify(value));
  }
}
