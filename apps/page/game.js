// One game: a board, a goal and an attempt. It is the user's, and knows nothing of the solver.

import { FRESH, playedIn, withMove, withResult } from "./attempt.js";
import { isSolved, split, stepsOf, walk } from "./board.js";

/** @typedef {import("./attempt.js").Attempt} Attempt */
/** @typedef {import("./board.js").Metric} Metric */
/**
 * @typedef {object} Setup
 * @property {string} start
 * @property {string} goal
 * @property {string | null} goalName null for a goal of the user's own
 * @property {Metric} metric
 * @property {number} [level]
 * @property {Partial<Record<Metric, number>> | null} [dealt] if the page chose the board: its known distances
 * @property {boolean} [pasted] whether the moves came with it, to be reviewed
 */
/** @typedef {Setup & { attempt?: Attempt }} SavedGame */

export class Game {
  /** @param {SavedGame} saved */
  constructor({ start, goal, goalName, metric, level = 0, dealt = null, pasted = false, attempt = FRESH }) {
    this.start = start;
    this.goal = goal;
    this.goalName = goalName;
    this.metric = metric;
    this.level = level;
    this.dealt = dealt;
    this.pasted = pasted;
    this.attempt = attempt;
    /** The moves made, a letter a tile. */
    this.played = "";
    this.board = start;
    /**
     * @private
     * @type {import("./board.js").Step[] | undefined}
     */
    this.trail = undefined;
    this.become(attempt);
  }

  /**
   * The only way for its attempt to change.
   * @param {Attempt} attempt
   */
  become(attempt) {
    const played = playedIn(attempt);
    if (played !== this.played) this.board = walk(this.start, played).board;
    if (played !== this.played || attempt.line !== this.attempt.line) this.trail = undefined;
    this.played = played;
    this.attempt = this.finished ? withResult(attempt) : attempt;
  }

  /** @returns {SavedGame} */
  save() {
    const { start, goal, goalName, metric, level, dealt, pasted, attempt } = this;
    return { start, goal, goalName, metric, level, dealt, pasted, attempt };
  }

  /**
   * A new game in the same metric.
   * @param {string} start
   * @param {string} goal
   */
  from(start, goal = this.goal) {
    return new Game({ start, goal, goalName: goal === this.goal ? this.goalName : null, metric: this.metric });
  }

  /**
   * A copy that has made these moves, and does not count.
   * @param {string[]} pushes
   * @param {Partial<Setup>} more
   */
  after(pushes, more) {
    const line = pushes.map((push) => ({ push, given: false }));
    return new Game({ ...this.save(), ...more, attempt: { ...FRESH, line, at: line.length, helped: true } });
  }

  /** The number of moves made, as the metric counts. */
  get moves() {
    return split(this.played, this.metric).length;
  }

  /** One for each of those. */
  get steps() {
    if (this.trail) return this.trail;
    const given = this.attempt.line.flatMap((entry) => [...entry.push].map(() => entry.given));
    let made = 0;
    this.trail = stepsOf(this.start, split(this.played, this.metric));
    for (const step of this.trail) {
      step.given = given[made];
      made += step.push.length;
    }
    return this.trail;
  }

  get finished() {
    return this.played !== "" && isSolved(this.board, this.goal);
  }

  /** Whether there was help before it reached the goal, or so far. */
  get helped() {
    const { result, helped } = this.attempt;
    return result && this.finished ? result.helped : helped;
  }

  /** The board at which the solution on show begins, and its pushes. */
  get solution() {
    const { line, solutionFrom: at } = this.attempt;
    if (at === null) return undefined;
    const { board } = walk(this.start, playedIn({ line, at }));
    return { at, board, pushes: line.slice(at).map(({ push }) => push) };
  }

  /**
   * Returns false, and changes nothing, if the push is illegal.
   * @param {string} push
   */
  play(push) {
    if (push === "" || this.finished || walk(this.board, push).slid.length < push.length) return false;
    this.become(withMove(this.attempt, push));
    return true;
  }
}
