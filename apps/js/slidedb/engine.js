// Starts slidedb.wasm, and carries calls to it: see calls.hpp.

/** @typedef {import("./types.js").ErrorKind} ErrorKind */

export class SlidedbError extends Error {
  /**
   * @param {string} message
   * @param {ErrorKind} kind
   * @param {number | null} lowerBound
   */
  constructor(message, kind, lowerBound = null) {
    super(message);
    this.name = "SlidedbError";
    this.kind = kind;
    this.lower_bound = lowerBound;
  }
}

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(bytes: number) => number} add_word
 * @property {() => number} call
 */

/**
 * All that the module asks of a system: a clock, seeds for samples, and an empty environment.
 * @param {() => DataView} memory
 */
function system(memory) {
  return {
    env: {
      emscripten_notify_memory_growth() {},
      /** @type {(at: number, bytes: number) => number} */
      getentropy(at, bytes) {
        for (let byte = 0; byte < bytes; ++byte) memory().setUint8(at + byte, Math.random() * 256);
        return 0;
      },
    },
    wasi_snapshot_preview1: {
      /** @type {(clock: number, precision: bigint, at: number) => number} */
      clock_time_get(_clock, _precision, at) {
        memory().setBigUint64(at, BigInt(Math.round(performance.now() * 1e6)), true);
        return 0;
      },
      /** @type {(countAt: number, sizeAt: number) => number} */
      environ_sizes_get(countAt, sizeAt) {
        for (const at of [countAt, sizeAt]) memory().setUint32(at, 0, true);
        return 0;
      },
      environ_get: () => 0,
      proc_exit() {
        throw new SlidedbError("internal error: the module gave up; load it again", "internal");
      },
    },
  };
}

/** @param {import("./types.js").Wasm} wasm */
export async function compile(wasm) {
  if (typeof wasm !== "string" && !("href" in wasm)) return WebAssembly.compile(wasm);
  const response = await fetch(String(wasm));
  // A development server answers with its own page for a file that it lacks.
  if (response.ok && !/html/.test(String(response.headers.get("Content-Type")))) {
    return WebAssembly.compile(await response.arrayBuffer());
  }
  const answer = response.ok ? "a web page" : `the status ${response.status}`;
  throw new SlidedbError(
    `${wasm} gave ${answer}; serve slidedb.wasm there, or give load() its address`, "not_found");
}

/** @param {any} reply */
export function unlessFailed(reply) {
  if ("error" in reply) throw new SlidedbError(reply.error, reply.kind, reply.lower_bound);
  return reply;
}

/**
 * @param {WebAssembly.Module} module
 * @returns {Promise<(words: string[]) => any>} makes a call, and gives its reply
 */
export async function start(module) {
  const instance = await WebAssembly.instantiate(module, system(() => new DataView(heap().buffer)));
  const wasm = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
  /** @returns {Uint8Array} a view, which is void once the memory grows */
  const heap = () => new Uint8Array(wasm.memory.buffer);
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  wasm._initialize();

  return (words) => {
    for (const word of words.map((text) => encoder.encode(text))) {
      const at = wasm.add_word(word.length);
      if (at === 0) throw new SlidedbError("out of memory", "limit");
      heap().set(word, at);
    }
    const at = wasm.call();
    return JSON.parse(decoder.decode(heap().subarray(at, heap().indexOf(0, at))));
  };
}
