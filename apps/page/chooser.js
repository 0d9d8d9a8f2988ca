// The form for a new game. Its list of shapes tells those that can be played from those that cannot yet.

import { LONGEST_DEALT, isVariant, shapeOf } from "./board.js";
import { create, element, field } from "./dom.js";

/** @typedef {import("./api.js").Puzzle} Puzzle */

const SIDES = Array.from({ length: LONGEST_DEALT - 1 }, (_, index) => index + 2);
const SHAPES = SIDES.flatMap((rows) => SIDES.map((columns) => `${rows}x${columns}`));
const GROUPS = ["Ready", "Large, with quick solutions", "Needs a database", "Large, not square"];

/** @param {Puzzle} puzzle */
export const isPlayable = (puzzle) => puzzle.storage !== null || puzzle.on_demand;

/**
 * A server that makes no tables has one file, and answers nothing else.
 * @param {Puzzle[]} puzzles
 * @param {string} shape
 */
export function canDeal(puzzles, shape) {
  const own = puzzles.find((puzzle) => puzzle.shape === shape && puzzle.name === "standard");
  return own ? isPlayable(own) : puzzles.some((puzzle) => puzzle.on_demand);
}

/**
 * @param {Puzzle[]} puzzles
 * @param {string} shape
 */
function groupOf(puzzles, shape) {
  const own = puzzles.filter((puzzle) => puzzle.shape === shape);
  if (own.some(isPlayable)) return GROUPS[0];
  if (!puzzles.some((puzzle) => puzzle.on_demand)) return GROUPS[2];
  return new Set(shape.split("x")).size === 1 ? GROUPS[1] : GROUPS[3];
}

export class Chooser {
  constructor() {
    /**
     * Every small shape with each of its named goals.
     * @type {Puzzle[]}
     */
    this.puzzles = [];
    element("shape").append(...SHAPES.map((shape) => create("option", shape)));
  }

  /** @param {Puzzle[]} puzzles */
  offer(puzzles) {
    if (puzzles === this.puzzles) return;
    this.puzzles = puzzles;
    const chosen = field("shape").value;
    const groups = GROUPS.map((label) => {
      const group = create("optgroup");
      group.label = label;
      group.append(...SHAPES.filter((s) => groupOf(puzzles, s) === label).map((s) => create("option", s)));
      return group;
    });
    element("shape").replaceChildren(...groups.filter((group) => group.children.length > 0));
    field("shape").value = chosen;
  }

  /**
   * The puzzle that the form names. A goal of the user's own serves only its shape.
   * @param {import("./game.js").Game} game
   */
  choice({ goal, metric }) {
    const shape = field("shape").value || shapeOf(goal);
    const own = !field("goal").value && shape === shapeOf(goal);
    if (own) return { shape, goal, metric: isVariant(goal) ? "stm" : metric };
    return { shape, goal: field("goal").value || "standard", metric };
  }

  /**
   * Makes the form say what is being played.
   * @param {import("./game.js").Game} game
   */
  show({ goal, goalName }) {
    field("shape").value = shapeOf(goal);
    field("goal").value = goalName || "";
    element("own-goal").hidden = goalName !== null;
  }
}
