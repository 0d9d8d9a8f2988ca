// The script of the worker. Each message is a call, and is answered by its reply.
import { start } from "./engine.js";

/** @type {ReturnType<typeof start> | undefined} */
let started;

/** @param {{ module: WebAssembly.Module, words: string[] }} message */
export async function answer({ module, words }) {
  try {
    started = started || start(module);
    return (await started)(words);
  } catch (error) {
    started = undefined;
    const { message, kind = "internal" } = /** @type {any} */ (error);
    return { error: message, kind };
  }
}

globalThis.onmessage = async (/** @type {MessageEvent} */ { data }) => postMessage(await answer(data));
