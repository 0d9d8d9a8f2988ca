// The chart of how many boards lie at each distance. Each bar is a button that deals one of them.

import { isLarge, shapeOf } from "./board.js";
import { counted, create, element, roveWithArrows, sentence, setAttribute, setText } from "./dom.js";

/** @typedef {import("./api.js").Stats} Stats */

const TOO_MANY = "This puzzle has too many boards to count them by distance.";

/**
 * Where a board at `distance` stands among all.
 * @param {Stats} stats
 * @param {number} distance
 */
function standing({ states, distribution }, distance) {
  const nearer = distribution.slice(0, distance).reduce((sum, count) => sum + count, 0);
  const percent = Math.floor((1000 * nearer) / states) / 10;
  return `This puzzle starts at distance ${distance}, ` +
    `a layer of ${counted(distribution[distance], "board")}. ` +
    `It is harder than ${percent}% of all ${states.toLocaleString("en")}.`;
}

/**
 * Pattern databases say nothing of that.
 * @param {Stats} stats
 */
const counts = (stats) => !("patterns" in stats) && stats.distribution.length > 0;

/** @param {import("./questions.js").Question<Stats> | undefined} question one that gave no counts */
function excuse(question) {
  if (!question) return TOO_MANY;
  if (question.reply) return `${TOO_MANY} Each one is solved by a search.`;
  if (!question.error) return "Counting the boards…";
  const { status, reply, message } = question.error;
  if (status !== 404) return sentence(message);
  return reply.build_command ? `Counting these boards needs the database of: ${reply.build_command}` : TOO_MANY;
}

export class DistributionChart {
  /**
   * @param {import("./questions.js").Questions} questions
   * @param {(distance: number) => void} onPick
   */
  constructor(questions, onPick) {
    this.questions = questions;
    this.onPick = onPick;
    /** @type {Stats | undefined} */
    this.stats = undefined;
    /** @type {HTMLButtonElement[]} */
    this.bars = [];
    roveWithArrows(element("distribution"));
  }

  /**
   * @param {import("./game.js").Game} game
   * @param {number | undefined} start the puzzle's distance
   * @param {number | undefined} now
   */
  draw({ goal, metric }, start, now) {
    const query = { shape: shapeOf(goal), goal, metric };
    const question = isLarge(goal) ? undefined : this.questions.ask("stats", query);
    const stats = question && question.reply && counts(question.reply) ? question.reply : undefined;
    if (stats !== this.stats) this.makeBars(stats);
    if (!stats) return setText("distribution-text", excuse(question));
    const placed = start !== undefined && start >= 0;
    this.bars.forEach((bar, distance) => {
      setAttribute(bar, "aria-current", distance === start ? "true" : null);
      bar.classList.toggle("now", distance === now);
      bar.tabIndex = distance === (placed ? start : 0) ? 0 : -1;
    });
    const text = placed ? standing(stats, start) : "";
    return setText("distribution-text", `${text} Pick a bar to play a board at that distance.`);
  }

  /**
   * @private
   * @param {Stats | undefined} stats
   */
  makeBars(stats) {
    const sizes = stats ? stats.distribution : [];
    const tickEvery = sizes.length > 40 ? 10 : 5;
    this.stats = stats;
    this.bars = sizes.map((count, distance) => {
      const bar = create("button");
      bar.className = "bar";
      bar.title = `Distance ${distance}: ${counted(count, "board")}`;
      bar.setAttribute("aria-label", bar.title);
      bar.style.setProperty("--share", String(count / Math.max(...sizes)));
      if (distance % tickEvery === 0) bar.dataset.tick = String(distance);
      bar.append(create("span", distance));
      bar.addEventListener("click", () => this.onPick(distance));
      return bar;
    });
    element("distribution").replaceChildren(...this.bars);
  }
}
