// The JSON API of docs/api.md.

import { send } from "./backend.js";

/** @typedef {import("./board.js").Metric} Metric */
/** @typedef {Record<string, string>} Query */
/**
 * @typedef {{ board: string, goal: string, goal_name: string | null, metric: Metric, solvable?: boolean,
 *             distance?: number, moves?: string, reason?: string, swap?: [number, number],
 *             reachable_goals?: string[] }} Reading of /api/board, /api/random or /api/replay
 * @typedef {{ moves: string | null, distance: number | null, lower_bound?: number }} Solution
 * @typedef {{ states: number, distribution: number[] }} Stats
 * @typedef {{ shape: string, name: string, goal: string, storage: string | null,
 *             on_demand: boolean }} Puzzle
 * @typedef {{ metric: Metric, puzzles: Puzzle[] }} Databases
 * @typedef {{ error: string, cause?: string, goal?: string, build_command?: string,
 *             build_memory?: number, lower_bound?: number }} Failure
 */

export class ApiError extends Error {
  /**
   * @param {number} status 0 if the server did not answer
   * @param {Failure} reply
   */
  constructor(status, reply) {
    // A remedy would speak of the API's parameters, but for that of a damaged file.
    super(status === 500 ? reply.error : reply.cause || reply.error);
    this.status = status;
    this.reply = reply;
  }

  /** Whether the fault is in what was asked. */
  get senseless() {
    return this.status >= 400 && this.status < 500 && this.status !== 404;
  }

  /** Whether a search used all its time. */
  get timedOut() {
    return this.reply.lower_bound !== undefined;
  }

  /** Whether asking again may help, and costs little. */
  get passing() {
    return (this.status === 0 || this.status >= 500) && !this.timedOut && !/time limit/.test(this.message);
  }
}

/**
 * Lets a fault of the page's own go on to the console.
 * @param {unknown} error
 */
export function asApiError(error) {
  if (error instanceof ApiError) return error;
  throw error;
}

/**
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal} signal ends the work too
 * @returns {Promise<any>}
 */
export async function get(route, query, signal) {
  const { status, reply } = await send(route, query, signal);
  if (status !== 200) throw new ApiError(status, reply);
  return reply;
}
