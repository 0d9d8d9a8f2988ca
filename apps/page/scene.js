// Draws the playing side from its state, and on the way asks the server for what it lacks.

import { withHelp, withSolution, withUndo } from "./attempt.js";
import { BLANK, TILE_DIRECTION, WALL, choicesOf, isSolved, isVariant, split, tilesOf } from "./board.js";
import { announce, element, enable, field, sentence } from "./dom.js";
import { bestResult, recordResult } from "./levels.js";
import { studyStages } from "./rows.js";
import * as status from "./status.js";

/** @typedef {import("./play.js").Play} Play */
/** @typedef {import("./questions.js").Question<any> | undefined} Asked */
/**
 * @typedef {object} Waits the open questions, by what they are for
 * @property {Asked} start
 * @property {Asked} here for the coach, a hint or the solution
 * @property {Asked} past for the review
 */
/** @typedef {{ words: string, question: import("./questions.js").Question<any> }} Request for a new game */

const OFFERS = { hint: "a hint", solve: "the solution", coach: "the coach" };
/** @param {import("./play.js").Help} help */
const offerWords = (help) => `With ${OFFERS[help]}, this attempt will not count for your best result.`;
const touchOnly = matchMedia("(any-hover: none) and (any-pointer: coarse)");

/**
 * Whether the board shows what each move does.
 * @param {Play} play
 */
function advises({ coaching, opened, arranging, showingGoal, game }) {
  return (opened !== null || (coaching && !game.finished)) && arranging === null && !showingGoal;
}

/**
 * @param {Play} play
 * @returns {Waits}
 */
function consult(play) {
  const { game, adviser, board } = play;
  /** @type {Waits} */
  const waits = { start: undefined, here: undefined, past: undefined };
  if (!play.ready) return waits;
  waits.start = adviser.studyStart(game.start);
  if (adviser.distance(game.start) === -1) return waits;
  const { solution } = game;
  const improving = solution && adviser.study(solution.board);
  if (advises(play)) waits.here = adviser.studyAround(board);
  else waits.here = play.wanted ? adviser.study(board) : improving;
  // The review is prepared during the game.
  if (adviser.settled(game.start)) waits.past = adviser.studyEach(game.steps.map(({ to }) => to));
  waits.past = studyStages(play.review.stages, game.metric, play.questions) || waits.past;
  return waits;
}

/**
 * @param {Play} play
 * @param {number} at
 * @param {string} board the one at that place of the line
 */
function playSolution(play, at, board) {
  const { game, adviser } = play;
  game.become(withSolution(game.attempt, at, split(adviser.known(board).moves, game.metric)));
  play.opened = null;
  play.player.setRunning(true);
}

/**
 * Gives the help that was asked for, once a solution is known. One that is on show gives way to a shorter.
 * @param {Play} play
 */
function help(play) {
  const { game, adviser } = play;
  const { solution } = game;
  if (solution && adviser.known(solution.board).length < solution.pushes.length) {
    playSolution(play, solution.at, solution.board);
    play.news = "The search has found a shorter solution.";
  }
  const advice = play.wanted && adviser.advice(game.board);
  if (!advice) return;
  if (play.wanted === "solve") {
    playSolution(play, game.attempt.at, game.board);
  } else {
    game.become(withHelp(game.attempt));
    play.marked = advice.cell;
    play.news = `Hint: slide tile ${advice.tile} ${TILE_DIRECTION[advice.push[0]]}.`;
  }
  play.wanted = null;
}

/**
 * What is proved of each move; or failing that, the first move of a quick solution.
 * @param {Play} play
 */
function verdictsOf({ adviser, board, game }) {
  /** @type {Map<number, string>} */
  const verdicts = new Map();
  const advice = adviser.advice(board);
  if (advice) verdicts.set(advice.cell, "try");
  for (const step of choicesOf(board, game.metric)) {
    const verdict = adviser.verdict(step);
    if (verdict) verdicts.set(step.cell, verdict);
  }
  return verdicts;
}

/** @param {Play} play */
function modeOf({ ready, leaving, showingGoal, arranging, opened, game }) {
  if (!ready) return "empty";
  if (leaving || showingGoal) return "still";
  if (arranging !== null) return "arranging";
  if (opened !== null) return "reviewing";
  return game.finished ? "finished" : "playing";
}

/** @param {Play} play */
function drawBoard(play) {
  const { game, opened, showingGoal } = play;
  const verdicts = play.ready && advises(play) ? verdictsOf(play) : new Map();
  const marked = opened === null ? play.marked : game.steps[opened].cell;
  if (verdicts.size > 0 && opened === null) game.become(withHelp(game.attempt));
  play.view.draw({ board: showingGoal ? game.goal : play.board, goal: game.goal, verdicts,
    marked: showingGoal ? null : marked, mode: modeOf(play) });
}

/** @param {Play} play */
function drawButtons(play) {
  const { game, adviser, locked, opened } = play;
  const { attempt } = game;
  const helpable = !locked && play.arranging === null && !isSolved(game.board, game.goal) &&
    adviser.distance(game.start) !== -1;
  enable("undo", !locked && (opened === null ? withUndo(attempt, -1) !== attempt : opened > 0));
  enable("redo", !locked && (opened !== null || withUndo(attempt, 1) !== attempt));
  enable("restart", !locked && attempt.at > 0);
  enable("hint", helpable);
  enable("solve", helpable);
  element("arrange").setAttribute("aria-pressed", String(play.arranging !== null));
  element("show-goal").setAttribute("aria-pressed", String(play.showingGoal));
  element("play").classList.toggle("empty", !play.ready);
  element("play").classList.toggle("coaching", play.coaching || opened !== null);
  field("coach").checked = play.coaching;
  field("metric").checked = game.metric === "mtm";
  field("metric").disabled = isVariant(game.goal);
}

/**
 * What to say when nothing else needs saying.
 * @param {Play} play
 */
function drawGuidance({ game, adviser }) {
  const { lower, upper, length } = adviser.known(game.start);
  const best = bestResult(game);
  const record = [game.level && `Level ${game.level}. `, best && `Your best is ${best.moves}. `,
    game.helped && !game.pasted && "With help, this attempt does not count. "].filter(Boolean).join("");
  if (isSolved(game.board, game.goal)) return status.drawNote("This board is the goal. Shuffle for one to solve.");
  if (game.attempt.earlier) return status.drawNote(`${record}Restarted. Undo brings the game back.`);
  if (lower < upper && upper < Infinity) {
    return status.drawNote(`${record}A quick solution has ${length} moves. It is not proved shortest: ` +
      `at least ${lower} are needed.`, adviser.canTryHarder ? ["harder"] : []);
  }
  const how = touchOnly.matches ? "Tap or swipe a tile in line with the blank" :
    "Click a tile in line with the blank, or use the arrow keys";
  const count = game.metric === "mtm" ? "A whole row slides in one move" : "Each tile slid is one move";
  return status.drawNote(`${record}${how}. ${count}.`);
}

/** @param {Play} play */
function drawArranging({ board, marked, matching }) {
  if (matching) return status.drawNote("Pick the tile that it should be like.", ["done"]);
  if (marked === null) return status.drawNote("Pick two cells to swap them.", ["done"]);
  const changes = [BLANK, WALL].includes(tilesOf(board)[marked]) ? [] : ["make-alike", "make-free", "make-wall"];
  return status.drawNote("Pick another cell to swap them.", [...changes, "done"]);
}

/**
 * @param {Play} play
 * @param {Waits} waits
 * @param {Request | undefined} request
 * @param {boolean} noticed whether a notice is shown
 */
function drawNote(play, waits, request, noticed) {
  const { game, adviser, opened } = play;
  const search = [waits.start, waits.here].find((question) => question && question.slow);
  if (request && request.question.slow) {
    status.drawNote(request.words, play.ready ? ["cancel"] : [], request.question);
  } else if (play.offered) {
    status.drawNote(offerWords(play.offered), ["take-help", "no-help"]);
  } else if (play.showingGoal) {
    status.drawNote("This is the goal.", ["done"]);
  } else if (play.arranging !== null) {
    drawArranging(play);
  } else if (opened !== null) {
    const buttons = play.nextWrongTurn === undefined ? ["done"] : ["wrong-turn", "done"];
    status.drawNote(status.moveWords(game.steps, opened, adviser), buttons);
  } else if (search) {
    status.drawNote(search === waits.start ? status.searchWords(adviser.known(game.start)) :
      "Searching for the best move", [], search);
  } else if (noticed || !play.ready) {
    status.drawNote("");
  } else {
    drawGuidance(play);
  }
}

/**
 * The failure that most concerns the user, if any.
 * @param {Play} play
 * @param {Waits} waits
 * @param {Request | undefined} request
 */
function troubleOf({ adviser, game, questions, ready }, waits, request) {
  if (request && request.question.error) return request.question.error;
  if (!ready) return undefined;
  const [failed] = Object.values(waits).filter((question) => question && question.error);
  const { refusal } = adviser;
  // Without a database, quick solutions make a game all the same.
  const late = refusal && refusal.timedOut && !adviser.excused && !adviser.settled(game.start);
  return (failed && failed.error) || (late ? refusal : undefined) || questions.passingFailure;
}

/**
 * Why the board cannot be solved, if it cannot.
 * @param {Play} play
 * @returns {import("./api.js").Reading | undefined}
 */
export function unsolvableReading({ ready, game, adviser, questions }) {
  // Moves change neither the verdict nor the cure, so the start speaks for the whole game.
  if (!ready || adviser.distance(game.start) !== -1) return undefined;
  return questions.ask("board", { board: game.start, goal: game.goal }).reply;
}

/**
 * @param {Play} play
 * @param {Waits} waits
 */
function drawScore({ game, adviser, board, opened, ready }, waits) {
  const unsolvable = adviser.distance(game.start) === -1;
  status.drawFigure("moves", String(opened === null ? game.moves : opened));
  status.drawDistance("fewest", ready ? adviser.known(game.start) : { lower: 0, upper: Infinity }, waits.start);
  status.drawDistance("remaining", adviser.known(unsolvable ? game.start : board), waits.here);
}

/**
 * @param {Play} play
 * @param {Request | undefined} request
 */
export function drawScene(play, request) {
  const { game, adviser } = play;
  play.review.follow(game);
  const waits = consult(play);
  help(play);
  play.review.follow(game);
  recordResult(game, waits.start ? Number(adviser.distance(game.start)) || 0 : adviser.known(game.start).upper);
  drawBoard(play);
  drawButtons(play);
  drawScore(play, waits);
  play.player.draw();
  play.review.draw(adviser, Boolean(waits.start || waits.past), play.opened);

  const finished = game.finished && !play.aside;
  const [reading, trouble] = [unsolvableReading(play), troubleOf(play, waits, request)];
  status.drawFinish(game, adviser, finished);
  status.drawUnsolvable(game, reading);
  status.drawTrouble(trouble);
  drawNote(play, waits, request, finished || Boolean(reading || trouble));
  speak(play, trouble);
}

/**
 * @param {Play} play
 * @param {import("./api.js").ApiError | undefined} trouble
 */
function speak({ game, adviser, coaching, opened, news, ready, offered }, trouble) {
  const state = opened === null ? status.spokenStatus(game, adviser, coaching) :
    status.moveWords(game.steps, opened, adviser);
  const waiting = element("note").classList.contains("waiting") ? "Searching." : "";
  const words = [news, ready && state, waiting, trouble && sentence(trouble.message)];
  announce(offered ? `${offerWords(offered)} Ask again to take it.` : words.filter(Boolean).join(" "));
}
