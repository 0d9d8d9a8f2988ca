// Takes the place of ../backend.js where there is no server: the answers come from page.wasm.

import { compile } from "./slidedb/engine.js";
import { Remote } from "./slidedb/remote.js";

/** @type {Record<string, number | undefined>} */
const STATUS_BY_KIND = { bad_input: 400, not_found: 404, limit: 503 };
const FIRST_SECONDS = 10;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
/** @type {Map<string, Remote>} */
const threads = new Map();
/**
 * A question that ran out of time gets longer when it is asked again.
 * @type {Map<string, number>}
 */
const longerLimits = new Map();

/**
 * What may take long has a thread of its own, so that nothing brief waits for it.
 * @param {string} route
 * @param {import("../api.js").Query} query
 */
async function threadFor(route, { method }) {
  compiled = compiled || compile("page.wasm");
  const module = await compiled.catch((error) => {
    compiled = undefined;
    throw error;
  });
  const searches = route === "random" || (route === "solve" && method !== "quick");
  const name = searches ? "searches" : route === "stats" ? "counts" : "brief";
  const thread = threads.get(name) || new Remote(() => new Worker("slidedb/thread.js", { type: "module" }), module);
  threads.set(name, thread);
  return thread;
}

/** @type {typeof import("../backend.js").send} */
export async function send(route, query, signal) {
  const { board = "", moves = "", ...options } = query;
  const key = `${route}?${new URLSearchParams(query)}`;
  const seconds = longerLimits.get(key) || FIRST_SECONDS;
  const words = Object.entries({ ...options, time_limit: String(seconds) }).filter(([, value]) => value);
  let reply;
  try {
    reply = await (await threadFor(route, query)).call([route, board, moves, ...words.flat()], signal);
  } catch (error) {
    return { status: 500, reply: { error: `the solver did not start (${Object(error).message})` } };
  }
  if (!("error" in reply)) return { status: 200, reply };
  if (reply.kind === "limit") longerLimits.set(key, 6 * seconds);
  if (reply.lower_bound === null) delete reply.lower_bound;
  return { status: STATUS_BY_KIND[reply.kind] || 500, reply };
}

// Browsers allow this only over HTTPS and from localhost. Elsewhere the page works, but not offline.
if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(() => undefined);
