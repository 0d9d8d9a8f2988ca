// The playing side of the page: what the user does to the game, by board, button or key. Each action
// changes the state and calls update(), which draws the page from it.

import { rememberAsNew } from "./address.js";
import { Adviser } from "./adviser.js";
import { withName, withSwap } from "./arranging.js";
import { withHelp, withRestart, withStep, withUndo } from "./attempt.js";
import { BLANK, FREE, OPPOSITE, TILE_DIRECTION, WALL, pushesOf, spoken, stepOf, tilesOf } from "./board.js";
import { BoardView, drawGoal } from "./board_view.js";
import { element, field, onClick } from "./dom.js";
import { Game } from "./game.js";
import { Player } from "./player.js";
import { Review, wrongTurns } from "./review.js";
import { keep, recall } from "./storage.js";

/** @typedef {import("./board.js").Move} Move */
/** @typedef {"hint" | "solve" | "coach"} Help */

/** @type {Record<string, Move | undefined>} */
const ARROWS = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

export class Play {
  /**
   * @param {import("./questions.js").Questions} questions
   * @param {() => void} update
   * @param {(problem: import("./arranging.js").Problem) => void} onArranged
   */
  constructor(questions, update, onArranged) {
    this.onArranged = onArranged;
    this.questions = questions;
    this.update = update;
    this.game = new Game({ start: "123/456/780", goal: "123/456/780", goalName: "standard", metric: "stm" });
    this.adviser = new Adviser(questions, this.game.goal, this.game.metric);
    /** False while `game` only holds the place of one that has not come yet. */
    this.ready = false;
    /** Whether another game is on its way, so that this one takes no moves. */
    this.leaving = false;
    /** Counts what the user does to the game. */
    this.actions = 0;
    this.showingGoal = false;
    /**
     * The board from before the tiles were arranged, or null if they are not being.
     * @type {string | null}
     */
    this.arranging = null;
    /**
     * The move of the review that the board shows.
     * @type {number | null}
     */
    this.opened = null;
    /**
     * The cell that is hinted at, or picked for a swap.
     * @type {number | null}
     */
    this.marked = null;
    /**
     * The help that was asked for, until it can be given.
     * @type {"hint" | "solve" | null}
     */
    this.wanted = null;
    /**
     * The help that was asked for, until the user agrees that the attempt will not count.
     * @type {Help | null}
     */
    this.offered = null;
    this.coaching = false;
    /** Whether the next tile that is picked will be the picked one's like. */
    this.matching = false;
    /** What just happened, for a screen reader. */
    this.news = "";
    this.view = new BoardView((cell) => this.press(cell), (cell, way) => this.drag(cell, way));
    this.player = new Player(this);
    this.review = new Review((index, byKey) => this.open(index, !byKey));
    this.listen();
  }

  get locked() {
    return !this.ready || this.leaving;
  }

  /** Whether the board is in another use than the game: for the goal, for arranging or for the review. */
  get aside() {
    return this.showingGoal || this.arranging !== null || this.opened !== null;
  }

  /** The game's board, or the one before the move that the review has opened. */
  get board() {
    return this.opened === null ? this.game.board : this.game.steps[this.opened].from;
  }

  /**
   * The only way for one game to take the place of another.
   * @param {Game} game
   * @param {boolean} asNew whether Back returns to the game before it
   */
  begin(game, asNew) {
    const { goal, metric } = this.adviser;
    if (game.goal !== goal || game.metric !== metric) {
      this.adviser = new Adviser(this.questions, game.goal, game.metric);
    }
    this.adviser.begin(game);
    if (asNew) rememberAsNew(game);
    [this.game, this.ready] = [game, true];
    this.player.setRunning(false);
    drawGoal(game);
    this.changed(`Board: ${spoken(game.board)}.`);
  }

  /**
   * Empties the board.
   * @param {string} goal gives its shape
   */
  clear(goal) {
    [this.game, this.ready, this.arranging, this.opened] = [this.game.from(goal, goal), false, null, null];
    this.player.setRunning(false);
  }

  /**
   * Goes along the line of moves, or from move to move of the review.
   * @param {-1 | 1} by
   * @param {boolean} running whether it plays on
   * @param {typeof withStep} stepped
   */
  step(by, running = false, stepped = withStep) {
    if (this.locked) return;
    if (!running) this.player.setRunning(false);
    if (this.opened !== null) {
      this.opened = this.opened + by < this.game.steps.length ? Math.max(this.opened + by, 0) : null;
      this.update();
    } else {
      const blank = tilesOf(this.game.board).indexOf(BLANK);
      this.game.become(stepped(this.game.attempt, by));
      const tile = tilesOf(this.game.board)[blank];
      this.changed(tile === BLANK ? "" : `Tile ${tile} moved.`);
    }
  }

  /**
   * Shows the board before a move of the review.
   * @param {number | null} index
   * @param {boolean} reveal whether the board gets the eye and the keyboard
   */
  open(index, reveal = true) {
    [this.opened, this.showingGoal, this.arranging, this.news] = [index, false, null, ""];
    this.player.setRunning(false);
    this.update();
    if (reveal) this.view.reveal();
  }

  /** @param {boolean} arranging */
  setArranging(arranging) {
    if (this.locked) return;
    this.arranging = arranging ? this.game.board : null;
    this.player.setRunning(false);
    // The swaps replace a history entry of their own, so Back returns to the game before them.
    if (arranging) rememberAsNew(this.game);
    this.changed("");
    this.view.reveal();
  }

  /** The wrong turn after the one that is open, round and round. */
  get nextWrongTurn() {
    const lost = wrongTurns(this.game.steps, this.adviser).filter((index) => index !== this.opened);
    return [...lost.filter((index) => index > Number(this.opened)), ...lost].shift();
  }

  /** @private */
  listen() {
    onClick("undo", () => this.step(-1, false, withUndo));
    onClick("redo", () => this.step(1, false, withUndo));
    onClick("restart", () => this.restart());
    onClick("hint", () => this.want("hint"));
    onClick("solve", () => this.want("solve"));
    onClick("take-help", () => this.offered && this.want(this.offered));
    onClick("no-help", () => this.leaveMode());
    onClick("make-wall", () => this.rename(WALL));
    onClick("make-free", () => this.rename(FREE));
    onClick("make-alike", () => {
      this.matching = true;
      this.update();
    });
    onClick("arrange", () => this.setArranging(this.arranging === null));
    onClick("done", () => this.leaveMode());
    onClick("wrong-turn", () => this.open(Number(this.nextWrongTurn)));
    onClick("harder", () => {
      this.adviser.tryHarder();
      this.update();
    });
    onClick("show-goal", () => {
      this.showingGoal = !this.showingGoal;
      this.player.setRunning(false);
      this.update();
    });
    field("keys-move-blank").checked = recall("arrows move the blank") === true;
    element("keys-move-blank").addEventListener("change", () => {
      keep("arrows move the blank", field("keys-move-blank").checked);
      this.update();
    });
    element("coach").addEventListener("change", () => {
      if (!this.coaching) return this.want("coach");
      this.coaching = false;
      return this.update();
    });
    document.addEventListener("keydown", (event) => this.onKey(event));
  }

  /**
   * @private
   * @param {string} news
   */
  changed(news) {
    [this.news, this.showingGoal, this.matching] = [news, false, false];
    this.marked = this.opened = this.wanted = this.offered = null;
    this.actions += 1;
    this.update();
  }

  /** @private */
  leaveMode() {
    if (!this.showingGoal) this.arranging = null;
    this.changed("");
    this.view.reveal();
  }

  /**
   * Help that would cost a result is first offered, and is given when it is asked for again.
   * @private
   * @param {Help} help
   */
  want(help) {
    const costly = this.ready && !this.game.helped && !this.game.finished && this.offered !== help;
    const byOffer = document.activeElement === element("take-help");
    [this.offered, this.showingGoal] = [costly ? help : null, false];
    if (!costly && help === "coach") this.coaching = true;
    if (!costly && help !== "coach") this.wanted = help;
    this.player.setRunning(false);
    this.update();
    if (byOffer) this.view.reveal();
  }

  /**
   * @private
   * @param {number} cell
   */
  press(cell) {
    if (this.locked) return;
    if (this.showingGoal) {
      this.leaveMode();
    } else if (this.arranging === null) {
      this.slide(pushesOf(this.board).get(cell) || "");
    } else if (this.marked === null || this.marked === cell) {
      [this.marked, this.matching] = [this.marked === cell ? null : cell, false];
      this.update();
    } else if (this.matching) {
      this.rename(tilesOf(this.board)[cell]);
    } else {
      this.onArranged(withSwap(this.game, this.marked, cell));
    }
  }

  /**
   * @private
   * @param {string} name for the tile that is picked
   */
  rename(name) {
    if (this.marked !== null && !this.locked) this.onArranged(withName(this.game, this.marked, name));
  }

  /**
   * A tile that is dragged towards the blank takes its row along. Any other swipe is an arrow key.
   * @private
   * @param {number} cell
   * @param {Move} way
   */
  drag(cell, way) {
    if (this.locked || this.showingGoal || this.arranging !== null) return;
    const push = pushesOf(this.board).get(cell) || "";
    this.slide(push.startsWith(OPPOSITE[way]) ? push : OPPOSITE[way]);
  }

  /**
   * A move from an opened one starts a game of its own, and Back returns to the finished one.
   * @private
   * @param {string} push
   */
  slide(push) {
    const { board, opened } = this;
    const before = opened === null ? [] : this.game.steps.slice(0, opened).map((step) => step.push);
    const game = opened === null ? this.game : this.game.after(before, { pasted: false });
    if (this.coaching && !game.finished) game.become(withHelp(game.attempt));
    if (!game.play(push)) {
      this.news = "No tile can move that way.";
      this.update();
    } else if (opened !== null) {
      this.begin(game, true);
    } else {
      this.player.setRunning(false);
      this.changed(`Tile ${stepOf(board, push).tile} ${TILE_DIRECTION[push[0]]}.`);
    }
  }

  /** @private */
  restart() {
    this.game.become(withRestart(this.game.attempt));
    this.player.setRunning(false);
    this.changed("Restarted. Undo brings the game back.");
  }

  /**
   * @private
   * @param {Move} arrow
   */
  onArrow(arrow) {
    if (this.showingGoal) this.leaveMode();
    else if (this.arranging !== null) this.view.moveFocus(arrow);
    else this.slide(field("keys-move-blank").checked ? arrow : OPPOSITE[arrow]);
  }

  /**
   * @private
   * @param {KeyboardEvent} event
   */
  onKey(event) {
    const target = /** @type {Element} */ (event.target);
    const typing = target.matches("textarea, select, input:not([type=checkbox])");
    if (typing || event.defaultPrevented || event.altKey || this.locked) return;
    const arrow = ARROWS[event.key];
    if (event.ctrlKey || event.metaKey) {
      if (event.key.toLowerCase() !== "z") return;
      this.step(event.shiftKey ? 1 : -1, false, withUndo);
    } else if (event.key === "Escape" && (this.aside || this.offered)) {
      this.leaveMode();
    } else if (arrow && this.view.inSight) {
      this.onArrow(arrow);
    } else {
      return;
    }
    event.preventDefault();
  }
}
