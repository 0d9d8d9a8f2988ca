// Making a puzzle by hand. A board has the tiles and the walls of its goal, so some changes are to both.

import { BLANK, FREE, WALL, sizeOf, swapped, textOf, tilesOf } from "./board.js";

/** @typedef {{ board: string, goal: string }} Problem */

/**
 * @param {Problem} problem
 * @param {number} a
 * @param {number} b
 * @returns {Problem}
 */
export function withSwap({ board, goal }, a, b) {
  const movesWall = [a, b].some((cell) => tilesOf(board)[cell] === WALL);
  return { board: swapped(board, a, b), goal: movesWall ? swapped(goal, a, b) : goal };
}

/**
 * Gives the tile in `cell` another name: that of a tile to be alike with, FREE or WALL.
 * @param {Problem} problem
 * @param {number} cell
 * @param {string} name
 * @returns {Problem}
 */
export function withName({ board, goal }, cell, name) {
  const [tiles, homes] = [tilesOf(board), tilesOf(goal)];
  const old = homes.includes(tiles[cell]) ? tiles[cell] : FREE;
  if (old === BLANK || tiles[cell] === BLANK || name === BLANK) return { board, goal };
  const home = homes[cell] === old ? cell : homes.indexOf(old);
  tiles[cell] = homes[home] = homes.includes(name) || name === WALL ? name : FREE;
  if (name === WALL) [homes[home], homes[cell]] = [homes[cell], WALL];
  const { columns } = sizeOf(board);
  return { board: textOf(tiles, columns), goal: textOf(homes, columns) };
}
