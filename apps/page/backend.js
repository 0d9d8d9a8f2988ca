// Asks the server. The page that has none has static/backend.js in place of this.

const MOST_QUERY_BYTES = 8000;  // the server may hang up on more, which would look like its absence

/**
 * @param {string} route
 * @param {import("./api.js").Query} query
 * @param {AbortSignal} signal ends the server's work too
 * @returns {Promise<{ status: number, reply: any }>} the status is 0 if nothing answered
 */
export async function send(route, query, signal) {
  const search = String(new URLSearchParams(query));
  if (search.length > MOST_QUERY_BYTES) {
    return { status: 414, reply: { error: "this text is too long for one board; give the board alone" } };
  }
  try {
    const response = await fetch(`api/${route}?${search}`, { signal });
    return { status: response.status, reply: await response.json() };
  } catch {
    return { status: 0, reply: { error: "the server does not answer" } };
  }
}
