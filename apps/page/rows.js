// Reviews a solve of a large board, whose distances nobody knows, a row at a time. Each row is set
// against the best way that the solver finds to finish it from where the player began it. The last two
// rows can only be finished together.

import { BLANK, FREE, isVariant, sizeOf, split, textOf, tilesOf } from "./board.js";

/**
 * @typedef {object} Stage
 * @property {string} name
 * @property {number} first the index of its first move
 * @property {number} moves
 * @property {import("./api.js").Query} query for the solver
 * @property {number} [best] no more than `moves`
 */

/**
 * The rows of a board, with that of the goal's blank among the last two; none if it is in the middle.
 * @param {string} board
 * @param {string} goal
 */
function rowsOf(board, goal) {
  const { rows, columns } = sizeOf(goal);
  const tiles = tilesOf(board);
  const all = Array.from({ length: rows }, (_, row) => tiles.slice(row * columns, (row + 1) * columns));
  const blankRow = Math.floor(tilesOf(goal).indexOf(BLANK) / columns);
  return blankRow >= rows - 2 ? all : blankRow < 2 ? all.reverse() : [];
}

/**
 * The puzzle of finishing the first `count` of these rows, with their tiles numbered from 1.
 * @param {string[][]} rows
 * @param {string[][]} homes
 * @param {number} count
 */
function partOf(rows, homes, count) {
  const wanted = homes.slice(0, count).flat().filter((tile) => tile !== BLANK);
  const renamed = (/** @type {string} */ tile) => String(wanted.indexOf(tile) + 1 || FREE);
  const keepsBlank = (/** @type {string} */ tile) => (tile === BLANK ? tile : renamed(tile));
  const columns = homes[0].length;
  return {
    board: textOf(rows.flat().map(keepsBlank), columns),
    goal: textOf(homes.flat().map(count === homes.length ? keepsBlank : renamed), columns),
  };
}

/**
 * The rows that were finished, in turn.
 * @param {import("./game.js").Game} game
 * @returns {Stage[]}
 */
export function stagesOf({ start, goal, metric, steps }) {
  const homes = isVariant(goal) ? [] : rowsOf(goal, goal);
  const fromTop = homes.length > 0 && homes[0][0] === tilesOf(goal)[0];
  const boards = [start, ...steps.map(({ to }) => to)];
  const stages = [];
  for (let row = 0, first = 0; row < homes.length - 1; ++row) {
    const count = row === homes.length - 2 ? 2 : 1;
    const done = String(homes.slice(0, row + count));
    let end = first;
    while (end < boards.length && String(rowsOf(boards[end], goal).slice(0, row + count)) !== done) ++end;
    if (end === boards.length) break;
    const part = partOf(rowsOf(boards[first], goal).slice(row), homes.slice(row), count);
    const name = count === 2 ? "Last two" : `Row ${fromTop ? row + 1 : homes.length - row}`;
    const query = { ...part, metric: count === 2 ? metric : "stm", method: "quick", effort: "4" };
    stages.push({ name, first, moves: end - first, query, best: end === first ? 0 : undefined });
    first = end;
  }
  return stages;
}

/**
 * Fills in each `best`, one after another. Returns the question that it is waiting for, if any.
 * @param {Stage[]} stages
 * @param {import("./board.js").Metric} metric
 * @param {import("./questions.js").Questions} questions
 */
export function studyStages(stages, metric, questions) {
  for (const stage of stages.filter(({ best }) => best === undefined)) {
    const question = questions.ask("solve", stage.query);
    if (!question.reply) return question;
    stage.best = Math.min(stage.moves, split(question.reply.moves, metric).length);
  }
  return undefined;
}
