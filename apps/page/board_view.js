// Draws the board. Each cell is a button that stays in its place, so that the order of reading and
// of tabbing is the board's; a tile slides by being animated in from the cell that it left.

import {
  BLANK, FREE, TILE_DIRECTION, WALL, isLarge, neighbour, pushesOf, shapeOf, sizeOf, spoken, tilesOf,
} from "./board.js";
import { byKeyboard, create, element, setAttribute, setText } from "./dom.js";
import { onSwipe } from "./swipe.js";

/**
 * @typedef {object} Scene
 * @property {string} board
 * @property {string} goal
 * @property {Map<number, string>} verdicts "nearer", "same", "farther" or "try", by cell
 * @property {number | null} marked the cell that is hinted at, picked for a swap, or was played
 * @property {"playing" | "reviewing" | "arranging" | "finished" | "still" | "empty"} mode
 */

const SLIDE = { duration: 150, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const MOST_NUMBERED_SIDE = 4;  // in the picture of the goal
/** @type {Record<string, string>} */
const MARKS = { arranging: "picked", reviewing: "played" };
/** @type {Record<string, string | undefined>} */
const NAMES = { [BLANK]: "Blank", [FREE]: "Free tile", [WALL]: "Wall" };
const COLOURS = 6;  // in board.css
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {HTMLElement} grid
 * @param {string} board
 */
function setSize(grid, board) {
  const { rows, columns } = sizeOf(board);
  grid.style.setProperty("--rows", String(rows));
  grid.style.setProperty("--columns", String(columns));
}

/**
 * How a tile of that name looks: "blank", "wall", "free", "plain", or for alike tiles a colour's number.
 * @param {string} goal
 * @returns {(tile: string) => string}
 */
function looksIn(goal) {
  const homes = tilesOf(goal);
  const alike = [...new Set(homes.filter((tile, cell) => homes.indexOf(tile) < cell && /[^?=]/.test(tile)))];
  return (tile) => {
    if (tile === BLANK || tile === WALL) return tile === BLANK ? "blank" : "wall";
    if (tile === FREE || !homes.includes(tile)) return "free";
    return alike.includes(tile) ? String(alike.indexOf(tile) % COLOURS) : "plain";
  };
}

/** @param {string} tile */
const shownOn = (tile) => ([BLANK, FREE, WALL].includes(tile) ? "" : tile);

/**
 * @param {Scene} scene
 * @param {number} cell
 * @param {string} tile
 * @param {string | undefined} push
 */
function label(scene, cell, tile, push) {
  const { columns } = sizeOf(scene.board);
  return [
    NAMES[tile] || `Tile ${tile}`,
    `row ${Math.floor(cell / columns) + 1}, column ${(cell % columns) + 1}`,
    push && `slides ${TILE_DIRECTION[push[0]]}${push.length > 1 ? ` with ${push.length - 1} more` : ""}`,
    scene.verdicts.get(cell),
    scene.marked === cell && (MARKS[scene.mode] || "hint"),
  ].filter(Boolean).join(", ");
}

/**
 * Where the tile in `cell` was before. Of alike tiles, only those of a push have moved.
 * @param {string} before
 * @param {string} after
 * @returns {(cell: number) => number}
 */
function sourcesOf(before, after) {
  const [old, tiles] = [tilesOf(before), tilesOf(after)];
  const push = pushesOf(before).get(tiles.indexOf(BLANK)) || "";
  const unique = (/** @type {string} */ tile) => old.includes(tile) && old.indexOf(tile) === old.lastIndexOf(tile);
  /** @type {Map<number, number>} */
  const pushed = new Map();
  for (let cell = old.indexOf(BLANK), left = push.length; left > 0; --left) {
    pushed.set(cell, (cell = Number(neighbour(sizeOf(before), cell, push[0]))));
  }
  const origin = (/** @type {number} */ cell) => (pushed.has(cell) ? Number(pushed.get(cell)) : cell);
  return (cell) => (unique(tiles[cell]) ? old.indexOf(tiles[cell]) : origin(cell));
}

export class BoardView {
  /**
   * @param {(cell: number) => void} onPress
   * @param {(cell: number, way: import("./board.js").Move) => void} onDrag the cell is -1 between tiles
   */
  constructor(onPress, onDrag) {
    this.onPress = onPress;
    this.grid = element("board");
    /** @type {HTMLButtonElement[]} */
    this.cells = [];
    this.board = "";
    onSwipe(this.grid, (origin, way) => onDrag(this.cells.findIndex((cell) => cell.contains(origin)), way));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { board, mode } = scene;
    if (shapeOf(board) !== shapeOf(this.board)) this.makeCells(board);
    const source = sourcesOf(this.grid.className === "empty" ? board : this.board, board);
    const [home, looks, large] = [tilesOf(scene.goal), looksIn(scene.goal), isLarge(board)];
    const pushes = mode === "playing" || mode === "reviewing" ? pushesOf(board) : new Map();
    this.board = board;
    this.grid.className = mode;
    tilesOf(board).forEach((tile, cell) => {
      const button = this.cells[cell];
      const active = pushes.has(cell) || mode === "arranging";
      setText(button.children[0], mode === "empty" ? "" : shownOn(tile));
      button.dataset.looks = looks(tile);
      button.style.setProperty("--letters", String(tile.length));
      button.classList.toggle("blank", tile === BLANK);
      button.classList.toggle("home", tile === home[cell]);
      button.classList.toggle("marked", cell === scene.marked);
      button.tabIndex = active || !large ? 0 : -1;
      button.setAttribute("aria-label", label(scene, cell, tile, pushes.get(cell)));
      button.setAttribute("aria-disabled", String(!active));
      setAttribute(button, "data-verdict", scene.verdicts.get(cell) || null);
      if (tile !== BLANK && source(cell) !== cell) this.slide(source(cell), cell);
    });
  }

  /** Brings the board into sight, and gives it the keyboard, unless that is choosing from a list. */
  reveal() {
    if (byKeyboard() && document.activeElement instanceof HTMLSelectElement) return;
    this.grid.focus({ preventScroll: true });
    const { top, bottom } = this.grid.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollTo(0, 0);
  }

  /** Whether half of it or more is in the window. */
  get inSight() {
    const { top, bottom } = this.grid.getBoundingClientRect();
    const middle = (top + bottom) / 2;
    return middle > 0 && middle < innerHeight;
  }

  /**
   * Moves the focus to the next cell, or onto the board.
   * @param {import("./board.js").Move} way
   */
  moveFocus(way) {
    const cell = this.cells.findIndex((button) => button === document.activeElement);
    const next = cell < 0 ? 0 : neighbour(sizeOf(this.board), cell, way);
    if (next !== null) this.cells[next].focus();
  }

  /**
   * @private
   * @param {string} board
   */
  makeCells(board) {
    this.board = board;
    this.cells = tilesOf(board).map((_, cell) => {
      const button = create("button");
      button.className = "cell";
      button.style.setProperty("--cell", String(cell));
      button.appendChild(create("span")).className = "tile";
      button.addEventListener("click", () => this.onPress(cell));
      return button;
    });
    setSize(this.grid, board);
    this.grid.replaceChildren(...this.cells);
  }

  /**
   * @private
   * @param {number} from
   * @param {number} to
   */
  slide(from, to) {
    if (reducedMotion.matches) return;
    const [source, target] = [this.cells[from], this.cells[to]];
    const offset = `${source.offsetLeft - target.offsetLeft}px ${source.offsetTop - target.offsetTop}px`;
    target.animate({ zIndex: [1, 1] }, SLIDE);
    target.children[0].animate({ translate: [offset, "0 0"] }, SLIDE);
  }
}

/**
 * The goal's name and its small picture, which has numbers where they can be read.
 * @param {import("./game.js").Game} game
 */
export function drawGoal({ goal, goalName }) {
  const picture = element("goal-picture");
  const numbered = Math.max(...Object.values(sizeOf(goal))) <= MOST_NUMBERED_SIDE;
  const looks = looksIn(goal);
  setSize(picture, goal);
  setText("goal-name", goalName || "your own");
  picture.classList.toggle("numbered", numbered);
  picture.setAttribute("aria-label", spoken(goal));
  picture.replaceChildren(...tilesOf(goal).map((tile) => {
    const cell = create("span", numbered && tile.length <= 2 ? shownOn(tile) : "");
    cell.dataset.looks = looks(tile);
    cell.classList.toggle("blank", tile === BLANK);
    return cell;
  }));
}
