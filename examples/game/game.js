// A sliding puzzle that deals its levels and gives hints in the browser. `?seed=7` fixes the levels.
import { load } from "./slidedb/worker.js";  // with a bundler, "slidedb/worker"

/** @type {Record<string, Record<string, number>>} the moves that a level takes */
const kDistances = {
  stm: { "3x3": 20, "3x4": 28, "4x4": 36 },
  mtm: { "3x3": 14, "3x4": 18, "4x4": 22 },
};

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const board = element("board");
const shapes = /** @type {HTMLSelectElement} */ (element("shape"));
const metrics = /** @type {HTMLSelectElement} */ (element("metric"));
const loading = load();
const query = new URLSearchParams(location.search);

let seed = query.has("seed") ? Number(query.get("seed")) : undefined;
/** @type {number[][]} */
let rows = [];
let par = 0;
let played = 0;
let asking = new AbortController();

/** @param {string} text */
function say(text) {
  element("status").textContent = text;
}

/**
 * Whatever was asked before is aborted, so that no late answer is taken for this board's.
 * @param {(solver: import("./slidedb/worker_types.js").Solver,
 *          options: { metric: "stm" | "mtm", signal: AbortSignal }) => Promise<void>} question
 */
async function ask(question) {
  asking.abort();
  const { signal } = (asking = new AbortController());
  try {
    await question(await loading, { metric: metrics.value === "mtm" ? "mtm" : "stm", signal });
  } catch (error) {
    if (!signal.aborted) say(String(error));
  }
}

/** @param {number} tile */
function placeOf(tile) {
  const row = rows.findIndex((tiles) => tiles.includes(tile));
  return { row, column: rows[row].indexOf(tile) };
}

const isSolved = () => rows.flat().every((tile, cell) => tile === 0 || tile === cell + 1);

/** @param {number} [hinted] */
function draw(hinted) {
  for (const button of board.querySelectorAll("button")) {
    const tile = Number(button.textContent);
    const { row, column } = placeOf(tile);
    button.style.cssText = `--row: ${row}; --column: ${column}`;
    button.classList.toggle("hinted", tile === hinted);
  }
}

/** @param {number} tile pushed towards the blank, with any that stand between */
function slide(tile) {
  const from = placeOf(tile);
  let { row, column } = placeOf(0);
  if (isSolved() || (row !== from.row && column !== from.column)) return;
  const [down, right] = [Math.sign(from.row - row), Math.sign(from.column - column)];
  played += metrics.value === "mtm" ? 1 : Math.abs(from.row - row + from.column - column);
  for (; row !== from.row || column !== from.column; row += down, column += right) {
    rows[row][column] = rows[row + down][column + right];
  }
  rows[row][column] = 0;
  asking.abort();
  draw();
  say(isSolved() ? `Solved in ${played} moves. The fewest possible: ${par}.` : `Moves so far: ${played}.`);
}

/**
 * @param {number[][]} level
 * @param {number} distance
 */
function begin(level, distance) {
  [rows, par, played] = [level, distance, 0];
  board.style.cssText = `--rows: ${rows.length}; --columns: ${rows[0].length}`;
  for (let tile = 1; tile < rows.flat().length; ++tile) {
    const button = board.appendChild(document.createElement("button"));
    button.textContent = String(tile);
    button.onclick = () => slide(tile);
  }
  draw();
  say(`Put the tiles in order. It can be done in ${par} moves.`);
}

function deal() {
  rows = [];
  board.replaceChildren();
  say("Dealing…");
  const level = { distance: kDistances[metrics.value][shapes.value], seed };
  if (seed !== undefined) ++seed;
  ask(async (solver, options) => {
    const [dealt] = await solver.sample(shapes.value, { ...options, ...level });
    begin(await solver.rows(dealt.board, options), level.distance);
  });
}

element("hint").onclick = () => {
  if (isSolved()) return;
  say("Thinking…");
  ask(async (solver, options) => {
    const { distance, options: [best] } = await solver.hint(rows, options);
    draw(Number(best.tile));
    say(`Slide tile ${best.tile}. Moves to go: ${distance}.`);
  });
};
element("deal").onclick = shapes.onchange = metrics.onchange = deal;
deal();
