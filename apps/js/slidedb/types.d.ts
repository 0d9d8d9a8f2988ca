/** Text such as `"412/503"`, rows of numbers, or one flat list. 0 is the blank, -1 is `?`, -2 a wall. */
export type Board = string | ArrayLike<Tile> | ReadonlyArray<ArrayLike<Tile>>;

/** A number, unless the goal gives it another name. */
export type Tile = number | string;

/** `"3x4"` or `[3, 4]`: rows, then columns. */
export type Shape = string | readonly number[];

/** Such as `"LURRD"` or `"left up"`; or a list of directions, or of the tiles to slide. */
export type Moves = string | ArrayLike<Tile>;

export interface Options {
  /** `"standard"`, the default; `"blank-first"`; `"snail"`; or a board, which may repeat tiles and have `?` and `=`. */
  goal?: Board;
  /** For a flat list whose length is not a square. */
  shape?: Shape;
  /** In `"stm"`, the default, a move slides one tile. In `"mtm"` it slides a run of them. */
  metric?: "stm" | "mtm";
  /** `"auto"`, the default, gives a shortest solution; `"quick"` a short one, soon, at any size. */
  method?: "auto" | "quick";
  /** From 1 to 9, for the method quick; 5 by default. */
  effort?: number;
  /** A move is the way that the blank goes (the default), the way that the tile goes, or the tile. */
  notation?: "blank" | "tile" | "number";
  /** Writes `"L2U"` for `"LLU"`. */
  compact?: boolean;
  /** Such as `"URDL"`: moves are the digits 0 to 3, which stand for these ways of the blank. */
  actions?: string;
  /** What stands for the blank in the boards that are given, such as -1. */
  blank?: string | number;
  /** The seconds that a call's searches may take; 60 by default. */
  time_limit?: number;
}

/** With these, every distance is proved. */
export type ExactOptions = Options & { method?: "auto" };

export interface SampleOptions extends Options {
  /** How many boards; 1 by default. */
  n?: number;
  /** A number of moves, or a range such as `[18, 22]` or `"18..22"`. */
  distance?: number | string | readonly number[];
  /** `n` boards at each distance of the range, the nearest first. */
  each?: boolean;
  /** With `each`: all the boards of a distance that has fewer than `n`. */
  up_to?: boolean;
  /** False accepts a draw at a distance that is not uniform, which reaches rarer distances. */
  uniform?: boolean;
  /** The same seed gives the same boards, here and in `slidedb sample`. Random by default. */
  seed?: number | bigint;
}

export interface Solution {
  board: string;
  shape: string;
  goal: string;
  metric: "stm" | "mtm";
  solvable: boolean;
  /** The fewest moves; -1 if unsolvable. */
  distance: number;
  /** Such as `"LURRD"`, with a letter a tile in either metric; null if unsolvable. */
  moves: string | null;
  /** The tiles to slide, in order; null if unsolvable. */
  tiles: Tile[] | null;
  method: string;
  /** The boards that a search expanded, if one gave the answer. */
  nodes?: number;
  /** The children of those that it made. */
  generated?: number;
  /** Why it is unsolvable. */
  reason?: string;
}

export interface QuickSolution extends Omit<Solution, "distance" | "nodes" | "generated"> {
  /** Null unless it is proved. */
  distance: number | null;
  /** The moves of this solution; null if unsolvable. */
  length: number | null;
  /** No solution is shorter; null if unsolvable. */
  lower_bound: number | null;
  /** Whether this one is proved to be a shortest one. */
  optimal: boolean;
  /** Whether the time limit cut the search short. */
  timed_out: boolean;
}

export interface Exact {
  /** -1 if unsolvable. */
  distance: number;
}

export interface Bounds {
  /** Null unless it is proved; -1 if unsolvable. */
  distance: number | null;
  /** Both are null if unsolvable. */
  lower_bound: number | null;
  upper_bound: number | null;
}

export interface Move {
  /** Such as `"L"`, or in mtm `"LL"`. */
  move: string;
  /** The one to push. */
  tile: Tile;
  /** After the move. */
  board: string;
}

export type Hint<Distance = Exact> = Distance & {
  board: string;
  goal: string;
  metric: "stm" | "mtm";
  /** Every legal move with the distance after it, best first. */
  options: (Move & Distance)[];
  /** Why it is unsolvable. */
  reason?: string;
};

export type QuickHint = Hint<Bounds> & {
  /** The moves that start with the first option; absent if unsolvable. */
  solution?: string;
};

export interface SampledBoard {
  board: string;
  shape: string;
  goal: string;
  metric: "stm" | "mtm";
  /** Both only if the option distance was given. */
  distance?: number;
  uniform?: boolean;
}

export interface ApplyOptions extends Options {
  /** Gives the board from which the moves lead to this one. */
  undo?: boolean;
}

export interface Applied {
  /** After the moves. */
  board: string;
  shape: string;
  goal: string;
  metric: "stm" | "mtm";
  solved: boolean;
  moves: string;
  stm_length: number;
  mtm_length: number;
}

export interface CheckOptions extends Options {
  /** Adds `distances` and `mistakes`. */
  explain?: boolean;
}

export interface Verdict extends Partial<Bounds> {
  board: string;
  metric: "stm" | "mtm";
  /** Whether the moves are a shortest solution; null if bounds leave that open. */
  correct: boolean | null;
  /** These are null if there were no moves. */
  legal: boolean | null;
  solves: boolean | null;
  optimal: boolean | null;
  length: number | null;
  stm_length: number | null;
  mtm_length: number | null;
  /** The first move that does not lead nearer, from 1. */
  first_mistake: number | null;
  /** The verdict in words. */
  remarks: string;
  /** After each move. */
  distances?: number[];
  mistakes?: number[];
}

/** Calls return when they are done, and throw a `SlidedbError`. Tables are made once, and kept. */
export interface Solver {
  solve(board: Board, options?: ExactOptions): Solution;
  solve(board: Board, options: Options & { method: "quick" }): QuickSolution;
  solve(board: Board, options?: Options): Solution | QuickSolution;

  /** The fewest moves; -1 if unsolvable; null if the method quick did not prove it. */
  distance(board: Board, options?: ExactOptions): number;
  distance(board: Board, options?: Options): number | null;

  hint(board: Board, options?: ExactOptions): Hint;
  /** Taking the first option of one such hint after another always reaches the goal. */
  hint(board: Board, options: Options & { method: "quick" }): QuickHint;
  hint(board: Board, options?: Options): Hint | QuickHint;

  /** Plays moves. One that cannot be made is an error. */
  apply(board: Board, moves: Moves, options?: ApplyOptions): Applied;
  /** Judges moves: are they a shortest solution, and where do they go wrong? */
  check(board: Board, moves: Moves, options?: CheckOptions): Verdict;

  /** Random solvable boards, none twice. */
  sample(shape: Shape, options?: SampleOptions): SampledBoard[];

  /** At once, at any size. */
  isSolvable(board: Board, options?: Options): boolean;
  /** A board as rows of numbers. */
  rows(board: Board, options?: Options): number[][];
  /** Makes a puzzle's tables now, and not on first need. */
  prepare(shape: Shape, options?: Options): void;
}

export type ErrorKind = "bad_input" | "not_found" | "limit" | "internal";

/** Its message gives the cause and the remedy. */
export class SlidedbError extends Error {
  constructor(message: string, kind: ErrorKind, lowerBound?: number | null);
  kind: ErrorKind;
  /** The distance that a search had proved when it reached a limit; else null. */
  lower_bound: number | null;
}

/** The address or the bytes of `slidedb.wasm`; by default, the package's own file. */
export type Wasm = string | { href: string } | ArrayBuffer | Uint8Array;

/** A new solver. */
export function load(wasm?: Wasm): Promise<Solver>;
