// Carries calls to a module that runs in thread.js, one at a time.
import { kCalls } from "./calls.js";
import { SlidedbError, compile, unlessFailed } from "./engine.js";

/**
 * @typedef {object} Thread a Worker, of which Node.js has another kind
 * @property {(message: unknown) => void} postMessage
 * @property {() => void} terminate
 * @property {((event: any) => void) | null} onmessage
 * @property {((event: any) => void) | null} onerror
 * @typedef {{ words: string[], resolve: (reply: any) => void, reject: (why: unknown) => void }} Job
 */

// A call that is aborted may go on this long, since ending its thread loses the tables.
const kGraceMilliseconds = 200;

export class Remote {
  /**
   * @param {() => Thread} startThread
   * @param {WebAssembly.Module} module
   */
  constructor(startThread, module) {
    this.startThread = startThread;
    this.module = module;
    /** @type {Thread | undefined} */
    this.thread = undefined;
    /** @type {Job[]} the first is under way */
    this.jobs = [];
  }

  /**
   * @param {string[]} words
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>} the reply
   */
  call(words, signal) {
    /** @type {() => void} */
    let abort;
    return new Promise((resolve, reject) => {
      const job = { words, resolve, reject };
      abort = () => this.drop(job, signal && signal.reason);
      if (signal && signal.aborted) return reject(signal.reason);
      if (signal) signal.addEventListener("abort", abort);
      if (this.jobs.push(job) === 1) this.send();
      return undefined;
    }).finally(() => signal && signal.removeEventListener("abort", abort));
  }

  /** @param {unknown} why is given to the calls that are not done */
  close(why) {
    for (const job of this.jobs.splice(0)) job.reject(why);
    this.endThread();
  }

  /** @private */
  endThread() {
    if (!this.thread) return;
    this.thread.onmessage = this.thread.onerror = null;
    this.thread.terminate();
    this.thread = undefined;
  }

  /** @private */
  send() {
    if (this.jobs.length === 0) return;
    if (!this.thread) {
      this.thread = this.startThread();
      this.thread.onmessage = ({ data }) => this.finish(data);
      this.thread.onerror = ({ message = "its script did not load" }) =>
        this.close(new SlidedbError(`the worker failed: ${message}`, "internal"));
    }
    this.thread.postMessage({ module: this.module, words: this.jobs[0].words });
  }

  /**
   * @private
   * @param {unknown} reply
   */
  finish(reply) {
    for (const job of this.jobs.splice(0, 1)) job.resolve(reply);
    this.send();
  }

  /**
   * @private
   * @param {Job} job
   * @param {unknown} why
   */
  drop(job, why) {
    job.reject(why);
    this.jobs = this.jobs.filter((each, place) => each !== job || place === 0);
    setTimeout(() => {
      if (this.jobs[0] !== job) return;
      this.endThread();
      this.finish(undefined);
    }, kGraceMilliseconds);
  }
}

/**
 * @param {() => Thread} startThread
 * @param {import("./types.js").Wasm} wasm
 * @returns {Promise<import("./worker_types.js").Solver>}
 */
export async function loadIn(startThread, wasm) {
  const remote = new Remote(startThread, await compile(wasm));
  /** @type {any} */
  const solver = { close: () => remote.close(new DOMException("the solver was closed", "AbortError")) };
  for (const [name, make] of Object.entries(kCalls)) {
    solver[name] = async (/** @type {any[]} */ ...parameters) => {
      const last = make.length - 1;
      const signal = parameters[last] ? parameters[last].signal : undefined;
      if (signal) parameters[last] = { ...parameters[last], signal: undefined };
      const { words, result } = make(...parameters);
      return result(unlessFailed(await remote.call(words, signal)));
    };
  }
  await solver.isSolvable("01/23");  // so that a worker that cannot start fails now
  return solver;
}
