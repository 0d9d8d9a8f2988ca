// The package as Node.js sees it.
import { load as loadAnywhere } from "../index.js";
import { bytesOf } from "./files.js";

export { SlidedbError } from "../engine.js";

/** @type {typeof import("../types.js").load} */
export const load = async (wasm) => loadAnywhere(await bytesOf(wasm));
