// The address holds the present board, the goal and the metric, for sharing; or at the goal, the whole
// solve. Each history entry also has its game and what was typed, so that reload and Back return to them.
//
// Browsers ignore a page that changes its history too often. So an entry is saved at once in the tab's own
// storage, and in a burst its address follows a moment later.

import { compact, isLarge, split } from "./board.js";
import { Game } from "./game.js";
import { keep, recall } from "./storage.js";

/** @typedef {{ id: number, game: import("./game.js").SavedGame, typed: Record<string, string> }} Entry */

const BURST = 25;
const PAUSE_MILLISECONDS = 500;
const MOST_ADDRESS_BYTES = 7500;  // many hosts refuse a longer one

let allowance = BURST;
let id = Math.random();
let saved = "";
/** @type {Entry | undefined} */
let overdue;

setInterval(() => {
  allowance = Math.min(allowance + 1, BURST);
  if (overdue) write(overdue, "replaceState");
}, PAUSE_MILLISECONDS);

/** @param {Game} game */
function addressOf(game) {
  const goal = (isLarge(game.goal) && game.goalName) || game.goal;
  /** @type {(board: string, more: Record<string, string>) => string} */
  const address = (board, more) => {
    const query = new URLSearchParams({ board, goal, ...(game.metric === "mtm" && { metric: "mtm" }), ...more });
    return `?${String(query).replace(/%2F/g, "/")}`;
  };
  const solve = address(game.start, { moves: compact(split(game.played, "mtm")) });
  const whole = game.finished || (game.pasted && game.played !== "");
  return whole && solve.length <= MOST_ADDRESS_BYTES ? solve : address(game.board, {});
}

/**
 * @param {Entry} entry
 * @param {"pushState" | "replaceState"} how
 */
function write(entry, how) {
  history[how](entry, "", addressOf(new Game(entry.game)));
  overdue = undefined;
  allowance -= 1;
}

/**
 * Brings this history entry up to date.
 * @param {Game} game
 * @param {Entry["typed"]} typed
 */
export function remember(game, typed) {
  const entry = { id, game: game.save(), typed };
  if (JSON.stringify(entry) === saved) return;
  saved = JSON.stringify(entry);
  keep(`entry ${id}`, entry, "sessionStorage");
  if (allowance > 0 || !history.state) write(entry, "replaceState");
  else overdue = entry;
}

/**
 * Gives `game` a history entry of its own.
 * @param {Game} game
 */
export function rememberAsNew(game) {
  if (overdue) write(overdue, "replaceState");
  id = Math.random();
  write({ id, game: game.save(), typed: {} }, "pushState");
}

/**
 * On arriving at a history entry: what it holds, if anything.
 * @returns {Entry | undefined}
 */
export function rememberedEntry() {
  const { state } = history;
  [saved, overdue, id] = ["", undefined, state && state.game ? state.id : Math.random()];
  return state && state.game ? recall(`entry ${id}`, "sessionStorage") || state : undefined;
}

/** What a link asks for, as a query for the API. */
export function linkedQuery() {
  const given = new URLSearchParams(location.search);
  const wanted = ["goal", "shape", "metric", ...(given.get("board") ? ["board", "moves"] : ["distance", "seed"])];
  return Object.fromEntries([...given].filter(([name, value]) => wanted.includes(name) && value));
}

addEventListener("pagehide", () => overdue && write(overdue, "replaceState"));
