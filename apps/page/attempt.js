// An attempt at a board, as one value: its moves, its help and its result. Every action gives a new
// value, so what is shown, counted and saved can never disagree.

/**
 * @typedef {object} Attempt
 * @property {{ push: string, given: boolean }[]} line those from `at` on can be redone; a solution's are given
 * @property {number} at
 * @property {boolean} helped whether the coach, a hint, the solution or a review has been seen
 * @property {number | null} solutionFrom where in the line the solution that is on show begins
 * @property {{ played: string, helped: boolean } | null} result how it stood on reaching the goal
 * @property {Attempt | null} earlier the one that Restart ended, until the player moves again
 */

/** @type {Attempt} */
export const FRESH = { line: [], at: 0, helped: false, solutionFrom: null, result: null, earlier: null };

/**
 * The moves made, a letter a tile.
 * @param {Pick<Attempt, "line" | "at">} attempt
 */
export const playedIn = ({ line, at }) => line.slice(0, at).map(({ push }) => push).join("");

/**
 * A move of the player's own. Whoever plays on from a result has seen its review.
 * @param {Attempt} attempt
 * @param {string} push
 * @returns {Attempt}
 */
export function withMove({ line, at, helped, result }, push) {
  const longer = [...line.slice(0, at), { push, given: false }];
  return { ...FRESH, line: longer, at: at + 1, helped: helped || result !== null };
}

/**
 * @param {Attempt} attempt
 * @returns {Attempt}
 */
export const withHelp = (attempt) => (attempt.helped ? attempt : { ...attempt, helped: true });

/**
 * Makes `pushes` the line from that place on, and goes there.
 * @param {Attempt} attempt
 * @param {number} from
 * @param {string[]} pushes
 * @returns {Attempt}
 */
export function withSolution(attempt, from, pushes) {
  const line = [...attempt.line.slice(0, from), ...pushes.map((push) => ({ push, given: true }))];
  return { ...attempt, line, at: from, helped: true, solutionFrom: from, result: null };
}

/**
 * One push back or on, if there is one.
 * @param {Attempt} attempt
 * @param {-1 | 1} by
 * @returns {Attempt}
 */
export function withStep(attempt, by) {
  const at = attempt.at + by;
  if (at < 0 || at > attempt.line.length) return attempt;
  return { ...attempt, at, solutionFrom: at < Number(attempt.solutionFrom) ? null : attempt.solutionFrom };
}

/**
 * Undo or redo. Either takes back a Restart, with any help that came since; redo does so only where it
 * has no solution to follow.
 * @param {Attempt} attempt
 * @param {-1 | 1} by
 * @returns {Attempt}
 */
export function withUndo(attempt, by) {
  const { earlier, line, helped } = attempt;
  if (earlier === null || (by > 0 && line.length > 0)) return withStep(attempt, by);
  return { ...earlier, helped: earlier.helped || helped };
}

/**
 * @param {Attempt} attempt
 * @returns {Attempt}
 */
export function withRestart(attempt) {
  if (attempt.at === 0) return attempt;
  return { ...FRESH, earlier: attempt.earlier ? withUndo(attempt, -1) : { ...attempt, solutionFrom: null } };
}

/**
 * For one that stands at the goal.
 * @param {Attempt} attempt
 * @returns {Attempt}
 */
export function withResult(attempt) {
  return attempt.result ? attempt : { ...attempt, result: { played: playedIn(attempt), helped: attempt.helped } };
}
