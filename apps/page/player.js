// Plays the solution that the attempt has on show, and writes it out; or replays a solve that was pasted.

import { OPPOSITE, compact, stepsOf, walk } from "./board.js";
import { announce, counted, create, element, enable, onClick, setAttribute, setText } from "./dom.js";

const MILLISECONDS = { slowest: 420, fastest: 90, inAll: 25000 };
const NOTATIONS = ["blank", "tile", "number"];

/** @param {string} notation */
function copy(notation) {
  // The newer clipboard is closed to a page that came over plain HTTP from another machine.
  const selection = /** @type {Selection} */ (getSelection());
  selection.selectAllChildren(element(`by-${notation}`));
  const copied = document.execCommand("copy");
  for (const each of NOTATIONS) setText(`copy-${each}`, copied && each === notation ? "Copied" : "Copy");
  announce(copied ? "Copied." : "The solution is selected; copy it by hand.");
}

/** @param {number} done */
function markProgress(done) {
  const list = element("solution");
  [...list.querySelectorAll("li")].forEach((item, index) => {
    item.classList.toggle("done", index < done);
    if (index === done && !item.hasAttribute("aria-current")) list.scrollTop = item.offsetTop - item.offsetHeight;
    setAttribute(item, "aria-current", index === done ? "step" : null);
  });
}

export class Player {
  /** @param {import("./play.js").Play} play */
  constructor(play) {
    this.play = play;
    this.written = "";
    this.timer = 0;
    onClick("pause", () => {
      this.setRunning(this.timer === 0);
      play.update();
    });
    onClick("step", () => play.step(1));
    onClick("step-back", () => play.step(-1));
    for (const notation of NOTATIONS) onClick(`copy-${notation}`, () => copy(notation));
  }

  /** @param {boolean} running */
  setRunning(running) {
    const { slowest, fastest, inAll } = MILLISECONDS;
    const pace = Math.max(fastest, Math.min(slowest, inAll / this.play.game.attempt.line.length));
    clearInterval(this.timer);
    this.timer = running ? setInterval(() => this.play.step(1, true), pace) : 0;
  }

  draw() {
    const { game, opened, adviser } = this.play;
    const { solution, attempt } = game;
    const replays = game.pasted && opened !== null;
    const more = replays || (solution !== undefined && attempt.at < attempt.line.length);
    if (!more) this.setRunning(false);
    element("player").hidden = !solution && !replays;
    element("written").hidden = !solution;
    setText("pause", this.timer === 0 ? "Play" : "Pause");
    enable("pause", more);
    enable("step", more);
    enable("step-back", solution ? attempt.at > solution.at : Number(opened) > 0);
    if (!solution) return;
    const moves = counted(solution.pushes.length, "move");
    setText("solution-title", adviser.known(solution.board).lower === solution.pushes.length ?
      `A shortest solution: ${moves}` : `A quick solution: ${moves}, not proved shortest`);
    this.write(solution);
    markProgress(attempt.at - solution.at);
  }

  /**
   * @private
   * @param {{ board: string, pushes: string[] }} solution
   */
  write({ board, pushes }) {
    if (this.written === `${board} ${pushes}`) return;
    this.written = `${board} ${pushes}`;
    setText("by-blank", compact(pushes));
    setText("by-tile", compact(pushes).replace(/[UDLR]/g, (move) => OPPOSITE[move]));
    setText("by-number", walk(board, pushes.join("")).slid.join(" "));
    for (const notation of NOTATIONS) setText(`copy-${notation}`, "Copy");
    element("solution").replaceChildren(...stepsOf(board, pushes).map(({ tile }) => create("li", tile)));
  }
}
