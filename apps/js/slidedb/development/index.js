// The package in a bundler's development mode. Vite moves its JavaScript away from the other files
// there, so those are named through the package, which only a bundler understands.
import { load as loadAnywhere } from "../index.js";

export { SlidedbError } from "../engine.js";

/** @type {typeof import("../types.js").load} */
export const load = (wasm = new URL("slidedb/slidedb.wasm", import.meta.url)) => loadAnywhere(wasm);
