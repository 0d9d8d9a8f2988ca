// slidedb/worker answers on another thread, which can be stopped and lets the program end.
import assert from "node:assert/strict";
import test from "node:test";

import { load, SlidedbError } from "slidedb/worker";

const HARDEST = "0C9D/FBAE/3725/4861";  // 80 moves, and minutes of search
const solver = await load();

test("calls that are made together each get their own answer", async () => {
  const boards = ["412/503", "867/254/301", "213/450"];
  assert.deepEqual(await Promise.all(boards.map((board) => solver.distance(board))), [5, 31, -1]);
});

test("a failure is a SlidedbError", async () => {
  await assert.rejects(solver.solve("412/553"), (error) => error instanceof SlidedbError && error.kind === "bad_input");
});

test("timers run during a search, and an aborted one makes way for the next call", async () => {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), 100);
  const [long, next] = [solver.solve(HARDEST, { signal: controller.signal }), solver.distance("412/503")];
  await assert.rejects(long, { name: "AbortError" });
  assert.equal(await next, 5);
});

test("close ends what is under way", async () => {
  const long = solver.solve(HARDEST);
  solver.close();
  await assert.rejects(long, { name: "AbortError" });
});
