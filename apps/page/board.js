// Boards are the solver's own text: "412/503", or with spaces, "1 2 3 4 5/6 7 ...". A goal may repeat a
// tile, and have "?" for any tile and "=" for a wall. A move is the way that the blank goes, a letter a
// tile. A push is one letter, repeated for each tile of the row.

/** @typedef {"U" | "D" | "L" | "R"} Move */
/** @typedef {"stm" | "mtm"} Metric whether one move slides a single tile, or any push */

/** @type {Move[]} */
const MOVES = ["U", "D", "L", "R"];
const MOST_SMALL_CELLS = 16;

export const [BLANK, FREE, WALL] = ["0", "?", "="];

/** The longest side of a board that the page deals, and of one that it draws. */
export const [LONGEST_DEALT, LONGEST_SIDE] = [10, 16];

/** @type {Record<string, Move>} */
export const OPPOSITE = { U: "D", D: "U", L: "R", R: "L" };

/**
 * The way that the tile goes, in words.
 * @type {Record<string, string>}
 */
export const TILE_DIRECTION = { U: "down", D: "up", L: "right", R: "left" };

/**
 * What is written in each cell.
 * @param {string} board
 */
const cellsOf = (board) => (board.includes(" ") ? board.split(/[ /]/) : [...board.replace(/\//g, "")]);

/**
 * The name that each tile shows. Among digits, A to F stand for 10 to 15.
 * @param {string} board
 */
export function tilesOf(board) {
  const hexadecimal = /^[0-9A-F?=/]*$/.test(board) && /[1-9]/.test(board);
  return cellsOf(board).map((name) => (hexadecimal && /[A-F]/.test(name) ? String(parseInt(name, 16)) : name));
}

/**
 * @param {string[]} cells
 * @param {number} columns
 * @param {string} between
 */
export function textOf(cells, columns, between = " ") {
  return cells.map((name, cell) => (cell === 0 ? "" : cell % columns === 0 ? "/" : between) + name).join("");
}

/**
 * A board of the same shape and spelling.
 * @param {string} board
 * @param {string[]} cells
 */
const like = (board, cells) => textOf(cells, sizeOf(board).columns, board.includes(" ") ? " " : "");

/** @param {string} board */
export function sizeOf(board) {
  const rows = board.split("/");
  return { rows: rows.length, columns: cellsOf(rows[0]).length };
}

/** @param {string} board */
export function shapeOf(board) {
  const { rows, columns } = sizeOf(board);
  return `${rows}x${columns}`;
}

/**
 * Whether it has too many cells for a shortest solution to be found as a rule.
 * @param {string} board
 */
export const isLarge = (board) => cellsOf(board).length > MOST_SMALL_CELLS;

/**
 * Whether it has alike tiles, free cells or walls.
 * @param {string} goal
 */
export const isVariant = (goal) => /[?=]/.test(goal) || new Set(cellsOf(goal)).size < cellsOf(goal).length;

/**
 * @param {string} board
 * @param {string} goal
 */
export function isSolved(board, goal) {
  if (!goal.includes(FREE)) return board === goal;
  const tiles = tilesOf(board);
  return tilesOf(goal).every((tile, cell) => tile === FREE || tile === tiles[cell]);
}

/** @type {Record<string, string | undefined>} */
const SPOKEN = { [BLANK]: "blank", [FREE]: "any", [WALL]: "wall" };

/**
 * The board as a screen reader should say it.
 * @param {string} board
 */
export function spoken(board) {
  const words = tilesOf(board).map((tile) => SPOKEN[tile] || tile);
  return textOf(words, sizeOf(board).columns).replace(/\//g, ", ");
}

/**
 * The cell beside `cell` on the side of `move`, or null at the edge.
 * @param {{ rows: number, columns: number }} size
 * @param {number} cell
 * @param {string} move
 */
export function neighbour({ rows, columns }, cell, move) {
  const row = Math.floor(cell / columns) + Number(move === "D") - Number(move === "U");
  const column = (cell % columns) + Number(move === "R") - Number(move === "L");
  const inside = row >= 0 && row < rows && column >= 0 && column < columns;
  return inside ? row * columns + column : null;
}

/**
 * Every push, by the cell of its farthest tile.
 * @param {string} board
 */
export function pushesOf(board) {
  const [size, cells] = [sizeOf(board), cellsOf(board)];
  /** @type {Map<number, string>} */
  const pushes = new Map();
  for (const move of MOVES) {
    let cell = neighbour(size, cells.indexOf(BLANK), move);
    for (let push = move; cell !== null && cells[cell] !== WALL; push += move) {
      pushes.set(cell, push);
      cell = neighbour(size, cell, move);
    }
  }
  return pushes;
}

/**
 * The board with the tiles of two cells exchanged.
 * @param {string} board
 * @param {number} a
 * @param {number} b
 */
export function swapped(board, a, b) {
  const cells = cellsOf(board);
  [cells[a], cells[b]] = [cells[b], cells[a]];
  return like(board, cells);
}

/**
 * The board after `moves`, and the tiles that slid. It stops at an illegal move.
 * @param {string} board
 * @param {string} moves
 */
export function walk(board, moves) {
  const [size, cells, tiles] = [sizeOf(board), cellsOf(board), tilesOf(board)];
  const slid = [];
  let blank = cells.indexOf(BLANK);
  for (const move of moves) {
    const cell = neighbour(size, blank, move);
    if (cell === null || cells[cell] === WALL) break;
    slid.push(tiles[cell]);
    for (const list of [cells, tiles]) [list[blank], list[cell]] = [list[cell], BLANK];
    blank = cell;
  }
  return { board: like(board, cells), slid, blank };
}

/**
 * `moves` cut into what the metric counts.
 * @param {string} moves
 * @param {Metric} metric
 * @returns {string[]}
 */
export function split(moves, metric) {
  return moves.match(metric === "mtm" ? /(.)\1*/g : /./g) || [];
}

/**
 * "L2U" for LL and U.
 * @param {string[]} pushes
 */
export const compact = (pushes) => pushes.map((push) => push[0] + (push.length > 1 ? push.length : "")).join("");

/**
 * @typedef {object} Step
 * @property {string} from
 * @property {string} push
 * @property {string} tile the one that is pushed
 * @property {number} cell where that stood
 * @property {string} to
 * @property {boolean} [given] whether a solution made it, and not the player
 */

/**
 * @param {string} from
 * @param {string} push
 * @returns {Step}
 */
export function stepOf(from, push) {
  const { board, slid, blank } = walk(from, push);
  return { from, push, tile: slid[slid.length - 1], cell: blank, to: board };
}

/**
 * @param {string} board
 * @param {string[]} pushes made one after another
 */
export function stepsOf(board, pushes) {
  /** @type {Step[]} */
  const steps = [];
  for (const push of pushes) steps.push(stepOf(steps.length > 0 ? steps[steps.length - 1].to : board, push));
  return steps;
}

/**
 * All that counts as one move from `board`.
 * @param {string} board
 * @param {Metric} metric
 */
export function choicesOf(board, metric) {
  const pushes = [...pushesOf(board).values()];
  return pushes.filter((push) => metric === "mtm" || push.length === 1).map((push) => stepOf(board, push));
}
