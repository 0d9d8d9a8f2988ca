import { parentPort } from "node:worker_threads";

import { answer } from "../thread.js";

parentPort.on("message", async (message) => parentPort.postMessage(await answer(message)));
