// The calls of types.d.ts, as words for package.cpp. Values become text, which the library checks.
import { SlidedbError } from "./engine.js";

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
const isList = (value) => typeof value === "object" && value !== null && "length" in value;

/** @type {(separator: string) => (value: unknown) => string} */
const joinedBy = (separator) => (value) =>
  isList(value) ? Array.from(value, String).join(separator) : String(value);

const shapeText = joinedBy("x");

/** @param {unknown} board */
function boardText(board) {
  if (typeof board === "string") return board;
  if (!isList(board)) {
    throw new SlidedbError(
      `${String(board)} is not a board; give text such as "412/503", or an array`, "bad_input");
  }
  return `[${Array.from(board, (row) => (isList(row) ? `[${joinedBy(",")(row)}]` : String(row)))}]`;
}

/** @param {unknown} seed */
function seedText(seed) {
  if (typeof seed === "number" && seed > Number.MAX_SAFE_INTEGER) {
    throw new SlidedbError(`the seed ${seed} may have lost digits; write it as a BigInt`, "bad_input");
  }
  return String(seed);
}

/**
 * The options whose values are more than their plain text.
 * @type {Map<string, (value: unknown) => string>}
 */
const kWriters = new Map([
  ["goal", boardText],
  ["shape", shapeText],
  ["distance", joinedBy("..")],
  ["seed", seedText],
]);

/**
 * Names and values in turn, less those that are undefined or null.
 * @param {unknown} options
 */
function optionWords(options) {
  if (typeof options !== "object" && options !== undefined) {
    throw new SlidedbError('the options must be an object, such as { goal: "snail" }', "bad_input");
  }
  return Object.entries(options ?? {}).flatMap(([name, value]) =>
    (value === undefined || value === null ? [] : [name, (kWriters.get(name) ?? String)(value)]));
}

/** @typedef {{ words: string[], result: (reply: any) => any }} Call */

/** @type {(command: string, result?: Call["result"]) => (board: unknown, options: unknown) => Call} */
const aboutBoard = (command, result = (reply) => reply) => (board, options) =>
  ({ words: [command, boardText(board), "", ...optionWords(options)], result });

/** @type {(command: string, result: Call["result"]) => (shape: unknown, options: unknown) => Call} */
const aboutShape = (command, result) => (shape, options) =>
  ({ words: [command, shapeText(shape), "", ...optionWords(options)], result });

/** @type {(command: string) => (board: unknown, moves: unknown, options: unknown) => Call} */
const aboutMoves = (command) => (board, moves, options) => ({
  words: [command, boardText(board), (isList(moves) ? boardText : String)(moves), ...optionWords(options)],
  result: (reply) => reply,
});

/**
 * The options are the last parameter of each.
 * @type {Record<string, (...parameters: any[]) => Call>}
 */
export const kCalls = {
  solve: aboutBoard("solve"),
  distance: aboutBoard("solve", ({ distance }) => distance),
  hint: aboutBoard("hint"),
  isSolvable: aboutBoard("read", ({ solvable }) => solvable),
  rows: aboutBoard("read", ({ columns, tiles }) =>
    Array.from({ length: tiles.length / columns }, () => tiles.splice(0, columns))),
  apply: aboutMoves("apply"),
  check: aboutMoves("check"),
  sample: aboutShape("sample", ({ boards }) => boards),
  prepare: aboutShape("prepare", () => undefined),
};
