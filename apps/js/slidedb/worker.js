// slidedb/worker: the same calls as promises, answered on another thread.
import { loadIn } from "./remote.js";

export { SlidedbError } from "./engine.js";

/** @type {typeof import("./worker_types.js").load} */
export const load = (wasm = new URL("./slidedb.wasm", import.meta.url)) =>
  loadIn(() => new Worker(new URL("./thread.js", import.meta.url), { type: "module" }), wasm);
