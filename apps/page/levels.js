// The ladder of levels, the levels of other puzzles, and the best result on each board. A level is the same
// board for everyone, and in both metrics.

import { shapeOf } from "./board.js";
import { counted, create, element, setAttribute, setText } from "./dom.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./board.js").Metric} Metric */
/** @typedef {{ moves: number, perfect: boolean }} Result */

const LADDER = Object.entries({
  "3x3": [4, 6, 8, 11, 14, 17, 20, 25, 31],
  "3x4": [16, 24, 34],
  "4x4": [16, 26, 36, 46],
  "5x5": [24, 40],
}).flatMap(([shape, distances]) => distances.map((distance) => ({ shape, goal: "standard", distance })));

const OTHERS = Object.entries({
  Alike: { "111/222/330": 10, "1111/2222/3330": 18, "0212/2121/1212/2121": 24 },
  Free: { "123/???/???": 12, "1234/????/????/????": 22, "1???/?2??/??3?/???4": 30 },
  Walls: { "123/456/=70": 12, "1234/5=67/89A0": 22, "=123/4567/89A=/BC0=": 30 },
}).flatMap(([kind, distances]) =>
  Object.entries(distances).map(([goal, distance]) => ({ shape: shapeOf(goal), goal, distance, kind })));

/** @type {{ shape: string, goal: string, distance: number, kind?: string }[]} */
const LEVELS = [...LADDER, ...OTHERS];

/**
 * The question that deals a level, from 1.
 * @param {number} level
 */
export function levelQuery(level) {
  const { shape, goal, distance } = LEVELS[level - 1];
  return { shape, goal, metric: "stm", distance: String(distance), seed: String(level) };
}

/**
 * @param {Metric} metric
 * @param {number} level
 */
const levelKey = (metric, level) => `best ${metric} level ${level}`;

/** @param {Game} game */
const keyOf = ({ metric, level, start, goal }) =>
  (level ? levelKey(metric, level) : `best ${metric} ${start} ${goal}`);

/**
 * @param {Game} game
 * @returns {Result | null}
 */
export const bestResult = (game) => recall(keyOf(game));

/**
 * Only a game finished without help counts.
 * @param {Game} game
 * @param {number} par the fewest moves, or if those are not proved, the solver's best; 0 until it has one
 */
export function recordResult(game, par) {
  if (!game.finished || game.helped) return;
  const best = bestResult(game);
  const result = { moves: game.moves, perfect: game.moves <= par };
  if (!best || result.moves < best.moves || (result.moves === best.moves && result.perfect)) keep(keyOf(game), result);
}

export class Levels {
  /** @param {(level: number) => void} onPick */
  constructor(onPick) {
    /** How many of them can be dealt. */
    this.count = 0;
    this.buttons = LEVELS.map((_, index) => {
      const button = create("button", index + 1);
      button.append(create("small"));
      button.addEventListener("click", () => onPick(index + 1));
      return button;
    });
    element("levels").append(...this.buttons.slice(0, LADDER.length));
    element("other-levels").append(...this.buttons.slice(LADDER.length));
  }

  /** @param {(shape: string) => boolean} canDeal */
  offer(canDeal) {
    const first = LADDER.findIndex(({ shape }) => !canDeal(shape));
    this.count = first < 0 ? LEVELS.length : first;
  }

  /**
   * The level after this game's, or else after the highest that was solved; 0 if there is none.
   * @param {{ level: number, metric: Metric }} game
   */
  next({ level, metric }) {
    const solved = LADDER.map((_, index) => Boolean(recall(levelKey(metric, index + 1))));
    const next = (level || solved.lastIndexOf(true) + 1) + 1;
    return next <= (level ? this.count : Math.min(this.count, LADDER.length)) ? next : 0;
  }

  /** @param {Game} game */
  draw(game) {
    const next = this.next(game);
    element("ladder").hidden = this.count === 0;
    element("others").hidden = this.count <= LADDER.length;
    element("next-level").hidden = next === 0;
    element("next-level").classList.toggle("primary", game.level > 0);
    element("again").classList.toggle("primary", game.level === 0 || next === 0);
    setText("next-level", game.level ? "Next level" : `Play level ${next}`);
    this.buttons.forEach((button, index) => {
      /** @type {Result | null} */
      const best = recall(levelKey(LEVELS[index].kind ? "stm" : game.metric, index + 1));
      const about = LEVELS[index].kind || LEVELS[index].shape;
      const words = best ? `, best ${counted(best.moves, "move")}${best.perfect ? ", perfect" : ""}` : "";
      const mark = best ? `${best.perfect ? "★" : "✓"}${best.moves}` : about;
      button.hidden = index >= this.count;
      button.title = `Level ${index + 1}, ${about}${words}`;
      button.setAttribute("aria-label", button.title);
      button.classList.toggle("solved", Boolean(best));
      setText(button.children[0], mark);
      setAttribute(button, "aria-current", game.level === index + 1 ? "true" : null);
    });
  }
}
