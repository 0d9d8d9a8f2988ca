import type * as Plain from "./types.js";
import type { Board, ExactOptions, Moves, Options, Shape } from "./types.js";

export { SlidedbError } from "./types.js";

/** Aborting rejects the call at once. If that ends a long search, tables are made again. */
export interface Abortable {
  signal?: AbortSignal;
}

type Quick = Options & { method: "quick" };

/** The calls of the plain solver, answered on another thread, one after another. */
export interface Solver {
  solve(board: Board, options?: ExactOptions & Abortable): Promise<Plain.Solution>;
  solve(board: Board, options: Quick & Abortable): Promise<Plain.QuickSolution>;
  solve(board: Board, options?: Options & Abortable): Promise<Plain.Solution | Plain.QuickSolution>;
  distance(board: Board, options?: ExactOptions & Abortable): Promise<number>;
  distance(board: Board, options?: Options & Abortable): Promise<number | null>;
  hint(board: Board, options?: ExactOptions & Abortable): Promise<Plain.Hint>;
  hint(board: Board, options: Quick & Abortable): Promise<Plain.QuickHint>;
  hint(board: Board, options?: Options & Abortable): Promise<Plain.Hint | Plain.QuickHint>;
  apply(board: Board, moves: Moves, options?: Plain.ApplyOptions & Abortable): Promise<Plain.Applied>;
  check(board: Board, moves: Moves, options?: Plain.CheckOptions & Abortable): Promise<Plain.Verdict>;
  sample(shape: Shape, options?: Plain.SampleOptions & Abortable): Promise<Plain.SampledBoard[]>;
  isSolvable(board: Board, options?: Options & Abortable): Promise<boolean>;
  rows(board: Board, options?: Options & Abortable): Promise<number[][]>;
  prepare(shape: Shape, options?: Options & Abortable): Promise<void>;
  /** Ends the thread, and aborts the calls that are not done. A later call starts another. */
  close(): void;
}

export function load(wasm?: Plain.Wasm): Promise<Solver>;
