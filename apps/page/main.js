// Starts the page, and brings it new games: from a link, a level, a shuffle, a bar of the chart or a paste.
//
// The game is the user's. Only a request for another, which has succeeded, takes its place. Until then
// the request is kept as it was made: its wait is shown, it can be cancelled, and Try again repeats it.

import { linkedQuery, remember, rememberedEntry } from "./address.js";
import { ApiError, asApiError, get } from "./api.js";
import { LONGEST_SIDE, isSolved, isVariant, shapeOf, sizeOf, split, swapped, tilesOf } from "./board.js";
import { Chooser, canDeal, isPlayable } from "./chooser.js";
import { DistributionChart } from "./distribution.js";
import { element, field, onClick, onSubmit, sentence, setText } from "./dom.js";
import { Game } from "./game.js";
import { Levels, levelQuery } from "./levels.js";
import { Play } from "./play.js";
import { Question, Questions } from "./questions.js";
import { drawScene, unsolvableReading } from "./scene.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./api.js").Query} Query */
/** @typedef {import("./api.js").Reading} Reading */
/** @typedef {(signal: AbortSignal) => Promise<Game>} Source of a game */

const questions = new Questions(update);
const play = new Play(questions, update, takeArranged);
const chooser = new Chooser();
const levels = new Levels(playLevel);
const chart = new DistributionChart(questions, (distance) => shuffle(String(distance)));

/** @type {{ words: string, question: Question<Game>, actions: number } | undefined} */
let request;
/**
 * If tiles were arranged since anything was typed: the board from before that.
 * @type {string | null}
 */
let beforeArranging = null;

/** What is in the box for pasting, by the ids of its parts. */
const typed = () => ({ "pasted": field("pasted").value, "played": field("played").value,
  "paste-error": String(element("paste-error").textContent) });

/** Draws the whole page from its state. Everything that changes the state ends here. */
function update() {
  // To play on is to give up a request that failed.
  if (request && request.actions !== play.actions) dropRequest();
  const { game, adviser, ready } = play;
  play.leaving = Boolean(request && request.question.waiting);
  document.getElementsByTagName("main")[0].setAttribute("aria-busy", String(play.leaving));

  const [own, single] = [game.metric, "stm"].map((metric) => questions.ask("databases", { metric }).reply);
  if (own) chooser.offer(own.puzzles);
  if (single) levels.offer((shape) => canDeal(single.puzzles, shape));
  drawScene(play, request);
  levels.draw(game);
  if (ready) {
    chart.draw(game, adviser.distance(game.start), play.coaching ? adviser.distance(game.board) : undefined);
    remember(game, typed());
  }
  questions.dropTheRest();
}

function dropRequest() {
  if (request) request.question.drop();
  request = undefined;
  chooser.show(play.game);
}

/**
 * @param {Game} game
 * @param {boolean} asNew whether it gets a history entry of its own
 */
function begin(game, asNew) {
  play.arranging = beforeArranging = null;
  play.begin(game, asNew);
  chooser.show(game);
  if (asNew) play.view.reveal();
}

/**
 * Asks for a new game.
 * @param {string} words for the wait
 * @param {Source} source
 * @param {(message: string) => void} onRefusal told why the request makes no sense
 * @param {boolean} asNew
 * @param {typeof begin} take
 */
function open(words, source, onRefusal, asNew = true, take = begin) {
  let told = false;
  /** @param {Question<Game>} question */
  function onChange({ reply, error, slow }) {
    if (reply) {
      take(reply, asNew);
      if (reply.pasted) replay();
    } else if (error && error.senseless) {
      dropRequest();
      onRefusal(error.message);
    } else {
      if (error && error.reply.goal && !play.ready) play.clear(error.reply.goal);
      if (error && error.status !== 0) chooser.show(play.game);
      // A wait or a failure is told under the board.
      if ((error || slow) && !told) play.view.reveal();
      told = told || slow || Boolean(error);
    }
    update();
  }
  if (request) request.question.drop();
  for (const id of ["deal-error", "paste-error"]) if (asNew) setText(id, "");
  const question = new Question(source, onChange, ({ status }) => status === 0);
  request = { words, question, actions: play.actions };
  play.player.setRunning(false);
  update();
}

/** @param {string} id */
const sayIn = (id) => (/** @type {string} */ message) => setText(id, sentence(message));

/**
 * @param {Reading} reading
 * @param {Partial<import("./game.js").Setup>} more
 */
function gameOf({ board, goal, goal_name: goalName, metric }, more = {}) {
  if (Math.max(...Object.values(sizeOf(board))) > LONGEST_SIDE) {
    const most = `${LONGEST_SIDE}x${LONGEST_SIDE}`;
    throw new ApiError(400, { error: `this board is ${shapeOf(board)}, and the page plays up to ${most}` });
  }
  return new Game({ start: board, goal, goalName, metric, ...more });
}

/**
 * A board as the user gave it. The server only reads it, so it is there at once.
 * @param {Query} query
 * @returns {Source}
 */
const read = (query) => async (signal) => gameOf(await get("board", query, signal));

/**
 * A board with the moves that were made on it.
 * @param {Query} query
 * @returns {Source}
 */
const readSolve = (query) => async (signal) => {
  const reading = await get("replay", query, signal);
  return gameOf(reading).after(split(reading.moves, reading.metric), { pasted: true });
};

function replay() {
  play.open(0);
  play.player.setRunning(!matchMedia("(prefers-reduced-motion: reduce)").matches);
}

/**
 * A random board. It is the goal itself only if that was asked for. A game needs a quick draw, and no
 * uniform one.
 * @param {Query} query
 * @param {Partial<import("./game.js").Setup>} more
 * @returns {Source}
 */
const deal = (query, more = {}) => async (signal) => {
  for (;;) {
    const drawn = await get("random", { ...query, uniform: "false" }, signal);
    const metric = isVariant(drawn.goal) ? drawn.metric : more.metric || drawn.metric;
    const game = gameOf(drawn, { dealt: { [drawn.metric]: drawn.distance }, ...more, metric });
    if (!isSolved(game.start, game.goal) || query.distance || query.seed) return game;
  }
};

/**
 * The first of these that makes sense, or else the last one's failure.
 * @param {Source[]} sources
 * @returns {Source}
 */
const firstOf = ([source, ...rest]) => (signal) => source(signal).catch((error) => {
  if (asApiError(error).status !== 400 || rest.length === 0) throw error;
  return firstOf(rest)(signal);
});

/**
 * The easiest level not yet solved, or else an easy board of a puzzle that the server can play.
 * @type {Source}
 */
async function firstGame(signal) {
  /** @type {import("./api.js").Databases} */
  const { puzzles, metric: usual } = await get("databases", {}, signal);
  const anyPuzzle = puzzles.some((puzzle) => puzzle.on_demand);
  const metric = anyPuzzle && recall("metric") === "mtm" ? "mtm" : usual;
  levels.offer((shape) => usual === "stm" && canDeal(puzzles, shape));
  const level = levels.next({ level: 0, metric });
  if (level) return deal(levelQuery(level), { level, metric })(signal);
  const playable = puzzles.find(isPlayable);
  if (anyPuzzle || !playable) return deal({ metric })(signal);
  return deal({ shape: playable.shape, goal: playable.goal, distance: "4..6" })(signal);
}

const openFirst = () => open("Dealing", firstGame, sayIn("deal-error"), false);

/** A link that makes no sense leaves its text in the paste box, to be mended. */
function followAddress() {
  const [entry, query] = [rememberedEntry(), linkedQuery()];
  if (entry) {
    for (const id of ["pasted", "played"]) field(id).value = entry.typed[id] || "";
    setText("paste-error", entry.typed["paste-error"] || "");
    return begin(new Game(entry.game), false);
  }
  play.clear(play.game.goal);
  if (Object.keys(query).length === 0) return openFirst();
  const words = query.board ? "Reading the board" : dealingWords(query.distance);
  return open(words, (query.moves ? readSolve : query.board ? read : deal)(query), (message) => {
    [field("pasted").value, field("played").value] = [query.board || "", query.moves || ""];
    setText("paste-error", `The link could not be followed: ${message}.`);
    element("paste-error").scrollIntoView({ block: "nearest" });
    openFirst();
  }, false);
}

/** @param {string | undefined} distance */
const dealingWords = (distance) => (distance ? `Searching for a board at distance ${distance}` : "Dealing");

/** @param {number} level */
function playLevel(level) {
  const { metric } = play.game;
  open(`Dealing level ${level}`, deal(levelQuery(level), { level, metric }), sayIn("deal-error"));
}

/** @param {string} distance empty for any */
function shuffle(distance = field("distance").value) {
  open(dealingWords(distance), deal({ ...chooser.choice(play.game), distance }), sayIn("deal-error"));
}

/**
 * The same board, with another goal.
 * @param {string} goal
 * @param {string} board
 */
function withGoal(goal, board = play.game.finished ? play.game.start : play.game.board) {
  return firstOf([read({ board, goal, metric: play.game.metric }), read({ board, goal })]);
}

/** Only a board that the page dealt, and that was not touched, gives way if it cannot reach the goal. */
function changeGoal() {
  const { game, ready } = play;
  const choice = chooser.choice(game);
  open("Reading the board", async (signal) => {
    const query = { board: game.board, goal: choice.goal };
    const spare = game.dealt && game.attempt.line.length === 0 && !game.attempt.earlier;
    const keeps = ready && !isVariant(game.goal) && (!spare || (await get("board", query, signal)).solvable);
    return (keeps ? withGoal(choice.goal) : deal(choice))(signal);
  }, sayIn("deal-error"));
}

/**
 * A board that fits the present goal, as a flat list may, has that one, unless it names its own. Any other
 * has the usual one.
 * @param {typeof read} reader
 * @param {Query} more
 */
function paste(reader, more = {}) {
  const { goal, metric } = play.game;
  const query = { board: field("pasted").value, ...more };
  const tries = [{ ...query, goal, metric }, { ...query, metric }, query];
  const sources = (/goal/i.test(query.board) ? [query] : tries).map(reader);
  open("Reading the board", firstOf(sources), sayIn("paste-error"));
}

/**
 * The goal is whichever came last: the tiles as they were arranged, or the text. A goal with other tiles
 * than the board's gets a board of its own.
 */
function useAsGoal() {
  const { game } = play;
  const text = beforeArranging === null ? field("pasted").value.trim() : "";
  const ownTiles = async (/** @type {AbortSignal} */ signal) => {
    const dealt = await deal({ goal: text })(signal).catch(() => undefined);
    return dealt && isVariant(dealt.goal) ? dealt : withGoal(text)(signal);
  };
  const source = text ? firstOf([withGoal(text), ownTiles]) : withGoal(game.board, beforeArranging || game.start);
  open("Reading the goal", source, sayIn("paste-error"));
}

/**
 * Another goal has to be read, since its tiles may now be written otherwise.
 * @param {import("./arranging.js").Problem} problem
 */
function takeArranged({ board, goal }) {
  const { game, arranging } = play;
  /** @param {Game} arranged */
  function take(arranged) {
    beforeArranging = play.arranging = arranged.goal === game.goal ? arranging : arranged.start;
    play.begin(arranged, false);
    chooser.show(arranged);
  }
  if (goal === game.goal) take(game.from(board));
  else open("Reading the board", withGoal(goal, board), sayIn("paste-error"), false, take);
}

function makeSolvable() {
  const reading = unsolvableReading(play);
  if (!reading || !reading.swap) return;
  const [a, b] = reading.swap.map((tile) => tilesOf(play.game.board).indexOf(String(tile)));
  begin(play.game.from(swapped(play.game.board, a, b)), true);
}

/** Leaves a failure behind: for the game at hand, or where there is none, for another. */
function goOn() {
  play.adviser.excused = true;
  dropRequest();
  if (play.ready) update();
  else openFirst();
  play.view.reveal();
}

/** The game goes on, counted the other way. */
function changeMetric() {
  const metric = field("metric").checked ? "mtm" : "stm";
  keep("metric", metric);
  if (play.locked) update();
  else play.begin(new Game({ ...play.game.save(), metric }), false);
}

onSubmit("deal", () => shuffle());
onSubmit("paste", () => paste(read));
onClick("review-solve", () => paste(readSolve, { moves: field("played").value }));
onClick("go-on", goOn);
onClick("again", () => shuffle());
onClick("next-level", () => playLevel(levels.next(play.game)));
onClick("make-goal", useAsGoal);
onClick("fix", makeSolvable);
onClick("other-goal", () => {
  open("Reading the board", withGoal(field("other-goal").value), sayIn("paste-error"));
});
onClick("cancel", () => {
  dropRequest();
  update();
  play.view.reveal();
});
onClick("retry", () => {
  if (request) request.question.retry();
  questions.retry();
  update();
});
element("shape").addEventListener("change", () => {
  field("distance").value = "";
  shuffle();
});
element("goal").addEventListener("change", changeGoal);
element("metric").addEventListener("change", changeMetric);
element("paste").addEventListener("input", () => {
  beforeArranging = null;
  update();
  const lines = field("pasted").value.split("\n").length;
  element("pasted").setAttribute("rows", String(Math.max(4, Math.min(lines + 1, 24))));
});
addEventListener("popstate", followAddress);
followAddress();
