// After a game: distance against move number, and a button for each move that opens it on the board.
// A large board gets a bar for each row in place of the distances.

import { isLarge, split } from "./board.js";
import { byKeyboard, counted, create, element, roveWithArrows, setAttribute, setText } from "./dom.js";
import { stagesOf } from "./rows.js";

/** @typedef {import("./board.js").Step} Step */
/** @typedef {import("./adviser.js").Adviser} Adviser */

const MOST_LISTED = 12;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string | number} text
 */
function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.textContent = String(text);
  return made;
}

/**
 * The indexes of the player's moves that are proved not to have led nearer.
 * @param {Step[]} steps
 * @param {Adviser} adviser
 */
export function wrongTurns(steps, adviser) {
  const isWrong = (/** @type {Step} */ step) => !step.given && (adviser.verdict(step) || "nearer") !== "nearer";
  return [...steps.keys()].filter((index) => isWrong(steps[index]));
}

/**
 * @param {number[]} lost
 * @param {number[]} distances at the start and after each move
 */
function summary(lost, distances) {
  const cost = lost.reduce((sum, index) => sum + distances[index + 1] - distances[index] + 1, 0);
  const rest = distances.length - 1 - distances[0] + distances[distances.length - 1] - cost;
  const blame = rest > 0 ? `The quick solution lost ${counted(rest, "move")}. ` : "";
  if (lost.length === 0) return blame ? `${blame}You made no wrong turn.` : "Every move led nearer to the goal.";
  const listed = lost.slice(0, MOST_LISTED).map((index) => index + 1).join(", ");
  const where = lost.length > MOST_LISTED ? "" : `, at ${lost.length === 1 ? "move" : "moves"} ${listed}`;
  return `${counted(lost.length, "wrong turn")} cost ${counted(cost, "move")}${where}. ${blame}` +
    "The dashed line is a perfect game.";
}

/**
 * In percentages, so that it stretches and its text does not.
 * @param {number[]} distances at the start and after each move
 */
function chartOf(distances) {
  const [moves, highest] = [distances.length - 1, Math.max(...distances)];
  const perfect = Math.min(distances[0], moves);
  const x = (/** @type {number} */ move) => `${(100 * move) / moves}%`;
  const y = (/** @type {number} */ distance) => `${100 - (100 * distance) / highest}%`;
  /** @type {(kind: string, from: number[], to: number[]) => Element} */
  const line = (kind, [m1, d1], [m2, d2]) =>
    shape("line", { class: kind, x1: x(m1), y1: y(d1), x2: x(m2), y2: y(d2) });
  const played = distances.slice(1).map((distance, move) =>
    line(distance < distances[move] ? "played" : "lost", [move, distances[move]], [move + 1, distance]));
  return [
    line("axis", [0, 0], [0, highest]),
    line("axis", [0, 0], [moves, 0]),
    shape("text", { x: -24, y: -10 }, "distance"),
    shape("text", { x: -6, y: 0, dy: 6, "text-anchor": "end" }, highest),
    shape("text", { x: -6, y: "100%", dy: 4, "text-anchor": "end" }, 0),
    shape("text", { x: "50%", y: "100%", dy: 16, "text-anchor": "middle" }, "move"),
    shape("text", { x: "100%", y: "100%", dy: 16, "text-anchor": "end" }, moves),
    line("best", [0, distances[0]], [perfect, distances[0] - perfect]),
    ...played,
  ];
}

/** @param {import("./rows.js").Stage[]} stages all rated */
function stageSummary(stages) {
  const lost = stages.map(({ moves, best }) => moves - Number(best));
  const most = Math.max(...lost);
  const worst = stages[lost.indexOf(most)].name.toLowerCase().replace("last two", "the last two rows");
  return most === 0 ? "The solver found no shorter way for any row." :
    `The greatest loss was in ${worst}, which could have been finished ${counted(most, "move")} sooner.`;
}

export class Review {
  /** @param {(index: number, byKey: boolean) => void} onOpen */
  constructor(onOpen) {
    this.onOpen = onOpen;
    /** @type {Step[]} */
    this.steps = [];
    /** @type {HTMLButtonElement[]} */
    this.buttons = [];
    /** @type {import("./rows.js").Stage[]} */
    this.stages = [];
    this.drawn = "";
    this.cursor = shape("line", { class: "cursor", y1: 0, y2: "100%" });
    roveWithArrows(element("review-moves"), (index) => onOpen(index, true));
    element("review-chart").addEventListener("click", (event) => {
      const { left, width } = element("review-chart").getBoundingClientRect();
      const index = Math.floor(((event.clientX - left) / width) * this.steps.length);
      onOpen(Math.max(0, Math.min(index, this.steps.length - 1)), false);
    });
  }

  /**
   * Takes up the game's moves, if it is over.
   * @param {import("./game.js").Game} game
   */
  follow(game) {
    const steps = game.finished || game.pasted ? game.steps : [];
    if (steps === this.steps || steps.length + this.steps.length === 0) return;
    this.makeButtons(steps);
    this.stages = steps.length > 0 && isLarge(game.start) ? stagesOf(game) : [];
    const [tiles, pushes] = [game.played.length, split(game.played, "mtm").length];
    setText("review-title", game.pasted ? "How the solve went" : "How the game went");
    setText("review-counts", `${counted(tiles, "single-tile move")}, or ${counted(pushes, "multi-tile move")}.` +
      (game.finished ? "" : " They do not reach the goal."));
  }

  /**
   * @param {Adviser} adviser
   * @param {boolean} studying whether distances are still coming
   * @param {number | null} opened
   */
  draw(adviser, studying, opened) {
    const { steps } = this;
    element("review").hidden = steps.length === 0;
    if (steps.length === 0) return;
    const distances = [steps[0].from, ...steps.map(({ to }) => to)].map((board) => adviser.distance(board));
    const known = `${distances} ${this.stages.map(({ best }) => best)} ${studying}`;
    if (this.drawn !== known) this.drawDistances(distances, adviser, studying);
    this.drawn = known;
    this.buttons.forEach((button, index) => {
      setAttribute(button, "aria-current", index === opened ? "step" : null);
      button.tabIndex = index === (opened || 0) ? 0 : -1;
    });
    const x = opened === null ? null : `${(100 * (opened + 0.5)) / steps.length}%`;
    for (const end of ["x1", "x2"]) setAttribute(this.cursor, end, x);
  }

  /**
   * @private
   * @param {Step[]} steps
   */
  makeButtons(steps) {
    [this.steps, this.drawn] = [steps, ""];
    this.buttons = steps.map((_, index) => {
      const button = create("button", index + 1);
      button.addEventListener("click", () => this.onOpen(index, byKeyboard()));
      return button;
    });
    element("review-moves").replaceChildren(...this.buttons);
  }

  /**
   * @private
   * @param {(number | undefined)[]} distances
   * @param {Adviser} adviser
   * @param {boolean} studying
   */
  drawDistances(distances, adviser, studying) {
    const lost = wrongTurns(this.steps, adviser);
    const proved = /** @type {number[]} */ (distances.filter((distance) => distance !== undefined));
    const whole = proved.length === distances.length;
    this.buttons.forEach((button, index) => {
      const step = this.steps[index];
      const words = [`Move ${index + 1}`, `tile ${step.tile}`, adviser.verdict(step)];
      button.title = words.filter(Boolean).join(", ");
      button.setAttribute("aria-label", button.title);
      button.classList.toggle("lost", lost.includes(index));
    });
    element("review-chart").replaceChildren(...(whole ? [this.cursor, ...chartOf(proved)] : []));
    const stages = whole ? [] : this.stages;
    this.drawStages(stages);
    let text = "The distances are not all proved, so not every move can be rated.";
    if (studying) text = `Rating the moves: ${proved.length} of ${distances.length} boards so far.`;
    const rated = stages.every(({ best }) => best !== undefined);
    if (stages.length > 0) text = rated ? stageSummary(stages) : "Rating the rows…";
    setText("review-text", `${whole ? summary(lost, proved) : text} Pick a move to see it on the board.`);
  }

  /**
   * @private
   * @param {import("./rows.js").Stage[]} stages
   */
  drawStages(stages) {
    const most = Math.max(1, ...stages.map(({ moves }) => moves));
    element("review-rows").replaceChildren(...stages.map(({ name, first, moves, best }) => {
      const [button, bar] = [create("button"), create("i")];
      const rating = best === undefined ? "…" : `best found ${best}`;
      bar.style.setProperty("--played", String(moves / most));
      bar.style.setProperty("--best", String((best === undefined ? moves : best) / Math.max(moves, 1)));
      button.append(create("span", name), bar, create("span", `${moves}, ${rating}`));
      button.addEventListener("click", () => this.onOpen(Math.min(first, this.steps.length - 1), false));
      return button;
    }));
  }
}
