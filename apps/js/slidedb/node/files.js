import { readFile } from "node:fs/promises";

/**
 * In Node.js, fetch() reads no files.
 * @param {import("../types.js").Wasm} wasm
 */
export async function bytesOf(wasm = new URL("../slidedb.wasm", import.meta.url)) {
  const isAddress = typeof wasm === "string" || "href" in wasm;
  if (!isAddress || /^(https?|data):/.test(String(wasm))) return wasm;
  return readFile(/** @type {string | URL} */ (wasm));
}
