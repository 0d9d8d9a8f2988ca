// slidedb: calls that return when they are done.
import { kCalls } from "./calls.js";
import { compile, start, unlessFailed } from "./engine.js";

export { SlidedbError } from "./engine.js";

/** @type {typeof import("./types.js").load} */
export async function load(wasm = new URL("./slidedb.wasm", import.meta.url)) {
  const call = await start(await compile(wasm));
  /** @type {any} */
  const solver = {};
  for (const [name, make] of Object.entries(kCalls)) {
    solver[name] = (/** @type {unknown[]} */ ...parameters) => {
      const { words, result } = make(...parameters);
      return result(unlessFailed(call(words)));
    };
  }
  return solver;
}
