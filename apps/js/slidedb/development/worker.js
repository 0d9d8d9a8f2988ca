// slidedb/worker in a bundler's development mode: see index.js here.
import { loadIn } from "../remote.js";

export { SlidedbError } from "../engine.js";

/** @type {typeof import("../worker_types.js").load} */
export const load = (wasm = new URL("slidedb/slidedb.wasm", import.meta.url)) =>
  loadIn(() => new Worker(new URL("slidedb/thread.js", import.meta.url), { type: "module" }), wasm);
