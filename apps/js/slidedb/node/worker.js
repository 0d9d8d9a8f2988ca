// slidedb/worker in Node.js. A thread that has no call to answer keeps no program from ending.
import { Worker } from "node:worker_threads";

import { loadIn } from "../remote.js";
import { bytesOf } from "./files.js";

export { SlidedbError } from "../engine.js";

function startThread() {
  const worker = new Worker(new URL("./thread.js", import.meta.url), { execArgv: [] });
  /** @type {import("../remote.js").Thread} */
  const thread = {
    postMessage(message) {
      worker.ref();
      worker.postMessage(message);
    },
    terminate: () => worker.terminate(),
    onmessage: null,
    onerror: null,
  };
  worker.on("message", (data) => {
    worker.unref();
    if (thread.onmessage) thread.onmessage({ data });
  });
  worker.on("error", (error) => thread.onerror && thread.onerror(error));
  return thread;
}

/** @type {typeof import("../worker_types.js").load} */
export const load = async (wasm) => loadIn(startThread, await bytesOf(wasm));
