// What the page says about a game: the score, the finish, and why it waits or cannot go on.

import { counted, element, field, sentence, setText } from "./dom.js";
import { bestResult } from "./levels.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./adviser.js").Adviser} Adviser */
/** @typedef {import("./api.js").ApiError} ApiError */
/** @typedef {import("./questions.js").Question<any>} Question */

/**
 * A distance, or the bounds on it, or why there is neither.
 * @param {string} id
 * @param {{ lower: number, upper: number }} known
 * @param {Question | undefined} question the one that would tell
 */
export function drawDistance(id, { lower, upper }, question) {
  const searching = question && question.slow;
  let text = lower === upper ? String(lower) : `${lower}–${upper}`;
  if (upper === Infinity) text = question && question.error ? "?" : "…";
  if (lower !== upper && searching) text = "searching";
  drawFigure(id, upper < 0 ? "none" : text);
}

/**
 * One of the score, in a size that fits.
 * @param {string} id
 * @param {string} text
 */
export function drawFigure(id, text) {
  setText(id, text);
  element(id).className = text.length > 5 ? "longer" : text.length > 3 ? "long" : "";
}

/** @param {import("./adviser.js").Knowledge} known of the start */
export function searchWords({ lower, upper }) {
  return `Searching for the fewest moves${upper === Infinity ? "" : `, which are ${lower} to ${upper}`}`;
}

/**
 * @param {Game} game
 * @param {Adviser} adviser
 */
function finishWords(game, adviser) {
  const { moves, helped } = game;
  const { lower, upper } = adviser.known(game.start);
  const solved = `Solved in ${counted(moves, "move")}${helped && !game.pasted ? ", with help" : ""}`;
  if (lower === moves) return [solved, `${helped ? "" : "Perfect: "}${moves} is the fewest possible.`];
  if (lower === upper) return [solved, `The fewest possible is ${lower}, so you took ${moves - lower} more.`];
  if (upper === Infinity) return [solved, "The fewest possible is not known yet."];
  const praise = moves <= upper && !helped ? "The solver knows no shorter way. " : "";
  return [solved, `${praise}The fewest is ${lower} to ${Math.min(upper, moves)}: not proved.`];
}

/**
 * @param {Game} game
 * @param {Adviser} adviser
 * @param {boolean} shown
 */
export function drawFinish(game, adviser, shown) {
  element("finish").hidden = !shown;
  if (!shown) return;
  const [title, text] = finishWords(game, adviser);
  const best = bestResult(game);
  setText("finish-title", title);
  setText("finish-text", text);
  setText("finish-best", best ? `Best: ${best.moves}` : "");
}

/**
 * @param {Game} game
 * @param {import("./api.js").Reading | undefined} reading of the start, if that is unsolvable
 */
export function drawUnsolvable(game, reading) {
  element("unsolvable").hidden = !reading;
  if (!reading) return;
  const [other] = reading.reachable_goals || [];
  element("fix").hidden = !reading.swap;
  element("other-goal").hidden = !other;
  field("other-goal").value = other;
  setText("other-goal", `Play to the ${other} goal`);
  const goal = game.goalName ? `the ${game.goalName} goal` : "your own goal";
  setText("reason", !reading.swap ? sentence(String(reading.reason)) :
    `Half of all boards cannot reach ${goal}. Swapping any two tiles changes that.`);
  if (reading.swap) setText("fix", `Swap ${reading.swap.join(" and ")}`);
}

/** @param {number} bytes */
function sizeWords(bytes) {
  return bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e8) / 10} GB`;
}

/** @param {ApiError} failure */
function troubleWords({ status, timedOut, message, reply }) {
  const memory = reply.build_memory && `which needs ${sizeWords(reply.build_memory)} of memory`;
  if (status === 0) {
    return ["The server does not answer", "Your game is safe, and the page goes on when the server is back."];
  }
  if (timedOut) {
    return ["The search ran out of time", "A quick solution stands in, which is not proved shortest. " +
      (memory ? `A database makes the search faster. Build it with this command, ${memory}:` : "")];
  }
  if (!memory) return [status === 503 ? "No answer yet" : "No answer", sentence(message)];
  return ["There is no database for this puzzle yet", `Build it with this command, ${memory}:`];
}

/** @param {ApiError | undefined} failure */
export function drawTrouble(failure) {
  element("trouble").hidden = !failure;
  if (!failure) return;
  const [title, text] = troubleWords(failure);
  setText("trouble-title", title);
  setText("trouble-text", text);
  setText("build-command", failure.reply.build_command || "");
  element("go-on").hidden = failure.passing;
}

/**
 * The line under the board, with the buttons that go with it.
 * @param {string} text
 * @param {string[]} buttons their ids
 * @param {Question} [wait] the one that the text is about
 */
export function drawNote(text, buttons = [], wait = undefined) {
  const note = element("note");
  note.hidden = text === "";
  note.classList.toggle("waiting", Boolean(wait));
  setText("help", wait ? `${text}… ${wait.seconds > 0 ? `${wait.seconds} s` : ""}` : text);
  for (const button of note.querySelectorAll("button")) button.hidden = !buttons.includes(button.id);
}

/**
 * A move of the review, in words.
 * @param {import("./board.js").Step[]} steps
 * @param {number} index
 * @param {Adviser} adviser
 */
export function moveWords(steps, index, adviser) {
  const step = steps[index];
  const [verdict, better] = [adviser.verdict(step), adviser.advice(step.from)];
  const opening = `Move ${index + 1} of ${steps.length}: tile ${step.tile}`;
  if (step.given) return `${opening} was the solution's.`;
  if (!verdict || !better) return `${opening} was played.`;
  if (verdict === "nearer") return `${opening} led nearer.`;
  return `${opening} led ${verdict === "same" ? "no nearer" : "farther"}; tile ${better.tile} was better.`;
}

/**
 * The state of the game for a screen reader.
 * @param {Game} game
 * @param {Adviser} adviser
 * @param {boolean} coaching
 */
export function spokenStatus(game, adviser, coaching) {
  const distance = adviser.distance(game.board);
  if (game.finished) return finishWords(game, adviser).join(". ");
  if (adviser.distance(game.start) === -1) return "This board cannot reach the goal.";
  const fromHere = coaching && distance !== undefined ? ` ${distance} from here.` : "";
  if (game.played) return `Move ${game.moves}.${fromHere}`;
  return distance === undefined ? "" : `The fewest possible is ${counted(distance, "move")}.`;
}
