// tsc must accept this, which includes refusing each line that is marked.
import { load, SlidedbError, Solver } from "slidedb";
import * as threaded from "slidedb/worker";

const solver: Solver = await load(new URL("https://example.org/slidedb.wasm"));
export const exact: number = solver.distance([[4, 1, 2], [5, 0, 3]], { metric: "mtm" });
export const tile: number | string = solver.hint(new Uint8Array(9)).options[0].tile;
export const bound: number | null = solver.hint("412/503", { method: "quick" }).upper_bound;
export const optimal: boolean = solver.solve("412/503", { method: "quick", effort: 2 }).optimal;
export const level: string = solver.sample([3, 3], { n: 2, distance: [18, 22], seed: 1n })[0].board;
export const isLimit = (error: unknown) => error instanceof SlidedbError && error.kind === "limit";
export const after: string = solver.apply("412/503", "LU").board;
const remote = await threaded.load();
export const later: Promise<number> = remote.distance("412/503", { signal: new AbortController().signal });

// @ts-expect-error: the worker answers later
export const now: number = remote.distance("412/503");
// @ts-expect-error: a quick distance may be null
export const unproved: number = solver.distance("412/503", { method: "quick" });
// @ts-expect-error: an unsolvable board has no moves
export const moves: string = solver.solve("412/503").moves;
// @ts-expect-error: there is no such metric
solver.solve("412/503", { metric: "qtm" });
