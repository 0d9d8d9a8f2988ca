// What JavaScript adds to the library: its values, its errors, and ways to load it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

import { load, SlidedbError } from "slidedb";

const solver = await load();

function failure(call) {
  try {
    call();
  } catch (error) {
    assert.ok(error instanceof SlidedbError, error);
    return error;
  }
  assert.fail(`${call} did not throw`);
}

test("a board is text, rows or a flat list, of any kind of array", () => {
  const rows = [[8, 6, 7], [2, 5, 4], [3, 0, 1]];
  for (const board of [
    "867/254/301", "8 6 7\n2 5 4\n3 _ 1", rows, rows.flat(), Uint8Array.from(rows.flat()),
    rows.map((row) => Int32Array.from(row)), rows.flat().map(BigInt), rows.flat().map(String),
    rows.flat().map((tile) => tile || null),
  ]) {
    assert.equal(solver.distance(board), 31);
    assert.deepEqual(solver.rows(board), rows);
  }
  assert.deepEqual(solver.rows([4, 1, 2, 5, 0, 3], { shape: [3, 2] }), [[4, 1], [2, 5], [0, 3]]);
});

test("a goal may be an array, and an option may be undefined or null", () => {
  const goal = [[1, 2, 3], [8, 0, 4], [7, 6, 5]];
  assert.equal(solver.solve("283/164/705", { goal, method: undefined, effort: null }).moves, "UULDR");
  assert.equal(solver.isSolvable("283/164/705", { goal }), true);
  assert.equal(solver.isSolvable("283/164/705"), false);
});

test("bad input is an error that names its cause, and the solver goes on", () => {
  for (const [call, cause] of [
    [() => solver.solve("412/553"), /tile 5 appears twice/],
    [() => solver.solve([[4, 1, 2], [5, 0]]), /row/],
    [() => solver.solve([4, 1, 2, 5, 0, 3.5]), /3\.5/],
    [() => solver.solve([4, 1, 2, 5, 0, 3, 6, 7, 8, 9, 10, 11]), /option shape/],
    [() => solver.solve(), /undefined is not a board/],
    [() => solver.solve([]), /board/],
    [() => solver.solve("\"é\u{1F600}\\"), /"é\u{1F600}\\/u],
    [() => solver.solve("412/503", "snail"), /must be an object/],
    [() => solver.solve("412/503", { timeLimit: 1 }), /'timeLimit'.*time_limit/],
    [() => solver.solve("412/503", { time_limit: NaN }), /seconds/],
    [() => solver.solve("412/503", { effort: 3 }), /method quick/],
    [() => solver.solve("412/503", { metric: "qtm" }), /qtm/],
    [() => solver.solve("412/503", { seed: 3 }), /no option 'seed'/],
    [() => solver.sample("3x3", { n: -1 }), /n must be/],
    [() => solver.sample("3x3", { n: 2 ** 32 + 1 }), /only 181440/],
    [() => solver.sample("3x3", { seed: 2 ** 60 }), /BigInt/],
    [() => solver.sample("3x3", { distance: 32 }), /from 0 to 31/],
    [() => solver.sample([33, 33]), /32/],
  ]) {
    const error = failure(call);
    assert.match(error.message, cause);
    assert.equal(error.kind, "bad_input");
  }
  assert.equal(solver.distance("412/503"), 5);
});

test("errors use up neither the stack nor the memory", () => {
  const before = process.memoryUsage().external;
  for (let i = 0; i < 20000; ++i) failure(() => solver.solve("412/553"));
  assert.ok(process.memoryUsage().external < before + 4e6);
  assert.equal(solver.distance("412/503"), 5);
});

test("a limit is an error, with the bound that was proved", () => {
  const [{ board }] = solver.sample("5x5", { seed: 1 });
  const error = failure(() => solver.solve(board, { time_limit: 0.02 }));
  assert.equal(error.kind, "limit");
  assert.ok(error.lower_bound > 50 && error.lower_bound <= solver.solve(board, { method: "quick" }).length);
  assert.equal(failure(() => solver.sample("32x32", { n: 2 ** 32 + 1 })).kind, "limit");
  assert.equal(failure(() => solver.sample("2x7", { distance: 40 })).kind, "not_found");
});

test("a quick distance is null unless it is proved", () => {
  const [{ board }] = solver.sample("7x7", { seed: 1 });
  assert.equal(solver.distance(board, { method: "quick", effort: 1 }), null);
  assert.equal(solver.distance("412/503", { method: "quick" }), 5);
});

test("following quick hints reaches the goal within the first solution", () => {
  const quick = { method: "quick", effort: 1 };
  const [dealt] = solver.sample("6x6", { seed: 1 });
  for (let board = dealt.board, left = Infinity; board !== dealt.goal;) {
    const { solution, options: [first] } = solver.hint(board, quick);
    assert.ok(solution.length < left && solution.startsWith(first.move));
    [board, left] = [first.board, solution.length];
  }
});

test("samples differ unless they have a seed", () => {
  assert.notDeepEqual(solver.sample("4x4"), solver.sample("4x4"));
  assert.deepEqual(solver.sample("4x4", { seed: 5 }), solver.sample([4, 4], { seed: 5n }));
});

test("after prepare, even a board beside the goal is looked up", async () => {
  const fresh = await load();
  assert.equal(fresh.solve("1234/5678/9A0B").method, "idastar");
  fresh.prepare("3x4");
  assert.equal(fresh.solve("1234/5678/9A0B").method, "lookup");
});

test("it loads from a path, a URL or bytes", async () => {
  const path = "node_modules/slidedb/slidedb.wasm";
  for (const wasm of [path, new URL(path, import.meta.url), readFileSync(path)]) {
    assert.equal((await load(wasm)).distance("412/503"), 5);
  }
});

test("apply makes moves in any notation, and check judges them", () => {
  for (const moves of ["LURRD", "left up right right down", "5 4 1 2 3", [5, 4, 1, 2, 3]]) {
    assert.equal(solver.apply("412/503", moves).board, "123/450");
    assert.equal(solver.check("412/503", moves).optimal, true);
  }
  const { solves, optimal, length, first_mistake: mistake } = solver.check("412/503", "RLLURRD");
  assert.deepEqual([solves, optimal, length, mistake], [true, false, 7, 1]);
  assert.equal(solver.check("412/503", "D").legal, false);
  assert.equal(failure(() => solver.apply("412/503", "D")).kind, "bad_input");
});
