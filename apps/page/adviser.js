// What is known of the boards of one puzzle, and which question would tell more. It holds facts
// only: a solution gives bounds for every board along it, and a failure gives none.

import { choicesOf, isLarge, isSolved, split, stepsOf } from "./board.js";

/** @typedef {import("./board.js").Step} Step */
/** @typedef {import("./questions.js").Question<import("./api.js").Solution>} Question */
/**
 * @typedef {object} Knowledge
 * @property {number} lower no solution is shorter; -1 if there is none
 * @property {number} upper some solution is this long
 * @property {string} moves the best solution known
 * @property {number} length of that; Infinity until there is one
 * @property {number} effort the most that was spent on it
 */

/** @type {Knowledge} */
const NOTHING = { lower: 0, upper: Infinity, moves: "", length: Infinity, effort: 0 };
const EXACT = Infinity;
const SOLVED = { lower: 0, upper: 0, moves: "", length: 0, effort: EXACT };
const EFFORTS = [3, 5, 7];
const PATIENCE_SECONDS = 2;

export class Adviser {
  /**
   * @param {import("./questions.js").Questions} questions
   * @param {string} goal
   * @param {import("./board.js").Metric} metric
   */
  constructor(questions, goal, metric) {
    this.questions = questions;
    this.goal = goal;
    this.metric = metric;
    /** @type {Map<string, Knowledge>} */
    this.facts = new Map();
    /**
     * For quick solutions: the present one, and those still to come.
     * @type {number[]}
     */
    this.efforts = [];
    /**
     * Why the start has no shortest solution, if the server was asked for one.
     * @type {import("./api.js").ApiError | undefined}
     */
    this.refusal = undefined;
    /** Whether the user has chosen to go on without one. */
    this.excused = false;
  }

  /** @param {import("./game.js").Game} game one that is new, and of this puzzle */
  begin({ start, dealt }) {
    [this.efforts, this.refusal, this.excused] = [EFFORTS.slice(isLarge(start) ? 0 : 1), undefined, false];
    const distance = dealt && dealt[this.metric];
    if (distance && isLarge(start)) this.note(start, { ...NOTHING, lower: distance, upper: distance });
  }

  /** @param {string} board */
  known(board) {
    return this.facts.get(board) || (isSolved(board, this.goal) ? SOLVED : NOTHING);
  }

  /**
   * Whether a shortest solution is known, or that there is none.
   * @param {string} board
   */
  settled(board) {
    const { lower, length } = this.known(board);
    return lower === length;
  }

  /**
   * Undefined unless it is proved.
   * @param {string} board
   */
  distance(board) {
    const { lower, upper } = this.known(board);
    return lower === upper ? lower : undefined;
  }

  /**
   * What a move does, if that is proved.
   * @param {Step} step
   */
  verdict({ from, to }) {
    const [before, after] = [this.distance(from), this.distance(to)];
    if (before === undefined || after === undefined || before < 0) return undefined;
    return after < before ? "nearer" : after > before ? "farther" : "same";
  }

  /**
   * The first move of the best solution known. Following these always ends at the goal.
   * @param {string} board
   * @returns {Step | undefined}
   */
  advice(board) {
    return stepsOf(board, split(this.known(board).moves, this.metric).slice(0, 1))[0];
  }

  get canTryHarder() {
    return this.efforts.length > 1;
  }

  tryHarder() {
    this.efforts.shift();
  }

  // Each study returns the question that it is waiting for, or that has failed.

  /**
   * Comes first, since it settles whether shortest solutions are to be had.
   * @param {string} start
   */
  studyStart(start) {
    const asks = !isLarge(start) && this.known(start).effort !== EXACT;
    const exact = asks ? this.askExactly(start) : undefined;
    this.refusal = exact && gaveUp(exact) ? exact.error : undefined;
    return exact && !this.refusal ? exact : this.studyQuickly(start);
  }

  /** @param {string} board */
  study(board) {
    if (this.settled(board)) return undefined;
    const exact = isLarge(board) || this.refusal ? undefined : this.askExactly(board);
    return exact && !gaveUp(exact) ? exact : this.studyQuickly(board);
  }

  /**
   * One after another, so that a hard puzzle does not pile up searches on the server.
   * @param {string[]} boards
   */
  studyEach(boards) {
    for (const board of boards) {
      const question = this.study(board);
      if (question) return question;
    }
    return undefined;
  }

  /**
   * The board, and then if its distance is proved, those around it.
   * @param {string} board
   */
  studyAround(board) {
    const question = this.study(board);
    if (question || !this.settled(board) || Number(this.distance(board)) <= 0) return question;
    return this.studyEach(choicesOf(board, this.metric).map(({ to }) => to));
  }

  /**
   * During a long search, a quick solution serves the hint.
   * @private
   * @param {string} board
   */
  askExactly(board) {
    const question = this.ask(board, EXACT);
    const long = question && question.waiting && question.seconds >= PATIENCE_SECONDS;
    if (long && this.known(board).length === Infinity) this.ask(board, EFFORTS[0]);
    return question;
  }

  /**
   * @private
   * @param {string} board
   */
  studyQuickly(board) {
    const [effort] = this.efforts;
    const enough = this.settled(board) || this.known(board).effort >= effort;
    return enough ? undefined : this.ask(board, effort);
  }

  /**
   * @private
   * @param {string} board
   * @param {number} effort
   * @returns {Question | undefined}
   */
  ask(board, effort) {
    const query = { board, goal: this.goal, metric: this.metric };
    /** @type {Question} */
    const question = this.questions.ask(
      "solve", effort === EXACT ? query : { ...query, method: "quick", effort: String(effort) });
    const { reply, error } = question;
    if (error) this.note(board, { ...NOTHING, lower: error.reply.lower_bound || 0 });
    if (!reply) return question;
    if (reply.moves === null) this.facts.set(board, { ...SOLVED, lower: -1, upper: -1, length: -1 });
    else this.learn(board, reply.moves, reply.distance || reply.lower_bound || 0, effort);
    return undefined;
  }

  /**
   * @private
   * @param {string} board
   * @param {string} moves a solution
   * @param {number} lower
   * @param {number} effort
   */
  learn(board, moves, lower, effort) {
    const steps = stepsOf(board, split(moves, this.metric));
    let rest = moves;
    steps.forEach(({ from, push }, made) => {
      const length = steps.length - made;
      this.note(from, { lower: lower - made, upper: length, moves: rest, length, effort });
      rest = rest.slice(push.length);
    });
  }

  /**
   * @private
   * @param {string} board
   * @param {Knowledge} news
   */
  note(board, news) {
    const old = this.known(board);
    const { length, moves } = news.length < old.length ? news : old;
    const [lower, effort] = [Math.max(old.lower, news.lower), Math.max(old.effort, news.effort)];
    this.facts.set(board, { lower, upper: Math.min(old.upper, news.upper), moves, length, effort });
  }
}

/**
 * Whether a shortest solution is out of reach, for want of time or of a database.
 * @param {Question} question
 */
function gaveUp({ error }) {
  return error !== undefined && (error.timedOut || error.status === 404);
}
