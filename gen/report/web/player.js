// A game to play or step through, for the report and the solver page. Each has player.html and
// solution.html, and brings its own solver.
import { followAddress, recordMoves, recordStart } from "./address.js";
import { counted, element, enable, onPress, write } from "./dom.js";
import { after, legalSlides, nameOfTile, reversed, stepOf, tileGoes } from "./moves.js";
import { Solution } from "./solution.js";
import { ARROWS, MOST_DRAWN_SIDE, Tray } from "./tray.js";

/**
 * @import { Played } from "./address.js"
 * @import { Puzzle, Slide, Tiles } from "./moves.js"
 *
 * @typedef {object} Advice what is known of one board
 * @property {Slide[] | null} path null if it cannot reach the goal
 * @property {number} lowerBound no path is shorter
 * @property {Slide[]} [best] every move that starts a shortest path
 * @property {string} [reason] why it has no path
 *
 * @typedef {object} Question
 * @property {Tiles} tiles
 * @property {Advice | undefined} known
 * @property {number} effort how many times the visitor has asked for a longer search
 * @property {AbortSignal} signal
 * @property {(words: string, fraction?: number) => void} onProgress
 *
 * @typedef {object} Game
 * @property {Puzzle} puzzle
 * @property {Tiles} start
 * @property {(question: Question) => AsyncIterable<Advice>} solver gives ever better advice
 * @property {(tiles: Tiles) => string} addressOf
 *
 * @typedef {object} Host
 * @property {string} playLabel
 * @property {(start: string, played?: Played) => void} open is to show the game at an address
 * @property {(distance: number | undefined) => void} [onDraw]
 */

const HOW_TO_PLAY = "Press a tile or an arrow key. Blue tiles are home.";
const STEP_MILLISECONDS = 280;
// An answer that comes sooner than this gets no sign of waiting, which would only flicker.
const PATIENCE_MILLISECONDS = 200;

/** @param {Advice} [advice] */
const provenDistance = (advice) =>
  advice && advice.path?.length === advice.lowerBound ? advice.lowerBound : undefined;

export class Player {
  #host;
  #tray = new Tray(element("tray"), this.#press.bind(this), this.#swipe.bind(this));
  #solution = new Solution();
  #hints = element("hints", HTMLInputElement);

  /** @type {Game | undefined} */
  #game;
  /** @type {Slide[]} */
  #slides = [];
  /** @type {Tiles} */
  #tiles = [];
  /** @type {number | undefined} */
  #fewest;
  /** @type {Map<string, Advice>} */
  #known = new Map();

  /** @type {{control: AbortController, words: string, fraction?: number, shown: boolean} | undefined} */
  #search;
  #effort = 0;
  #failure = "";
  #timer = 0;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    onPress(element("solve"), () => this.#togglePlaying());
    onPress(element("step"), () => this.#play(this.#advice?.path?.[0]));
    onPress(element("undo"), () => this.#undo());
    onPress(element("restart"), () => this.#game && this.begin(this.#game));
    onPress(element("search"), () => this.#toggleSearch());
    this.#hints.addEventListener("change", () => this.#draw());
    addEventListener("keydown", (event) => this.#pressKey(event));
  }

  /** Opens the game at the page's address, now and after each Back or Forward. */
  followAddress() {
    followAddress((start, played) => {
      this.#leave();
      this.#host.open(start, played);
    });
  }

  /**
   * Starts a game, with a new entry in the history.
   * @param {Game} game
   */
  begin(game) {
    if (this.#timer) this.#record();
    recordStart(game.addressOf(game.start));
    this.resume(game);
  }

  /**
   * Shows the game that the present entry of the history holds.
   * @param {Game} game
   * @param {Played} [played]
   */
  resume(game, played) {
    if (game !== this.#game) this.#known.clear();
    this.#leave();
    this.#game = game;
    this.#slides = played?.slides.slice() ?? [];
    this.#fewest = played?.fewest;
    this.#tiles = this.#slides.reduce(
      (tiles, slide) => after(game.puzzle, tiles, slide),
      game.start,
    );
    this.#ask();
  }

  /** Stops the game and its search, and leaves them on view. */
  #leave() {
    this.#stopTimer();
    this.#abandonSearch();
    this.#game = undefined;
  }

  /**
   * Shows an empty tray.
   * @param {Puzzle} puzzle
   * @param {string} verdict
   * @param {string} status
   */
  clear(puzzle, verdict, status) {
    this.#leave();
    this.#tray.draw(puzzle, puzzle.goal, () => ({ usable: false }));
    this.#drawReadout("–", verdict, status, "");
    this.#drawControls();
    this.#solution.show("The moves", "There is no board yet.");
    this.#host.onDraw?.(undefined);
  }

  /** Brings the board into view, and gives it the arrow keys. */
  focus() {
    element("tray").focus({ preventScroll: true });
    element("play").scrollIntoView({ block: "nearest" });
  }

  /** Stops playing by itself. */
  pause() {
    if (this.#timer) this.#togglePlaying();
  }

  stopSearch() {
    this.#abandonSearch();
    this.#draw();
  }

  /** The board as it stands. */
  get tiles() {
    return this.#game && this.#tiles;
  }

  get #advice() {
    return this.#game && this.#known.get(this.#tiles.join());
  }

  get #legal() {
    return this.#game ? legalSlides(this.#game.puzzle, this.#tiles) : new Map();
  }

  /** @param {Advice} advice of the present board */
  #learn(advice) {
    const old = this.#advice;
    const keepsPath = old?.path && advice.path && old.path.length <= advice.path.length;
    this.#known.set(this.#tiles.join(), {
      ...old,
      ...advice,
      path: keepsPath ? old.path : advice.path,
      lowerBound: Math.max(advice.lowerBound, old?.lowerBound ?? 0),
    });
  }

  /** Draws the board, and has the solver supply what is missing. */
  async #ask(effort = 0) {
    this.#abandonSearch();
    this.#effort = effort;
    this.#failure = "";
    const known = this.#advice;
    const lacksBest = provenDistance(known) && !known?.best && !this.#timer;
    if (!this.#game || (known && !lacksBest && !effort)) return this.#draw();

    const control = new AbortController();
    const search = (this.#search = { control, words: "Searching", shown: false });
    /** @param {object} news */
    const update = (news) => {
      Object.assign(search, news);
      if (search === this.#search) this.#draw();
    };
    setTimeout(() => update({ shown: true }), PATIENCE_MILLISECONDS);
    this.#draw();
    try {
      for await (const advice of this.#game.solver({
        tiles: this.#tiles,
        known,
        effort,
        signal: control.signal,
        onProgress: (words, fraction) => update({ words, fraction }),
      })) {
        if (control.signal.aborted) return;
        this.#learn(advice);
        this.#draw();
      }
    } catch (error) {
      if (!control.signal.aborted) this.#failure = /** @type {Error} */ (error).message;
    }
    if (control.signal.aborted) return;
    this.#search = undefined;
    this.#draw();
  }

  #abandonSearch() {
    this.#search?.control.abort();
    this.#search = undefined;
  }

  #toggleSearch() {
    if (this.#search) return this.stopSearch();
    this.pause();
    this.#ask(this.#effort + Number(Boolean(this.#advice)));
  }

  /** @param {Slide} slide a legal one */
  #move(slide) {
    if (!this.#game) return;
    const before = this.#advice;
    this.#tiles = after(this.#game.puzzle, this.#tiles, slide);
    if (before?.path === null) this.#learn(before);
    if (before?.path?.[0] === slide) {
      this.#learn({ path: before.path.slice(1), lowerBound: Math.max(0, before.lowerBound - 1) });
    }
    if (this.#advice?.path?.length === 0) this.#stopTimer();
    this.#ask();
    this.#tray.animate(this.#game.puzzle, this.#tiles, slide);
  }

  #record() {
    if (!this.#game) return;
    const { addressOf, start } = this.#game;
    const played = { start: addressOf(start), slides: this.#slides, fewest: this.#fewest };
    recordMoves(addressOf(this.#tiles), played);
  }

  /** @param {Slide | undefined} slide */
  #play(slide) {
    if (!slide) return;
    this.#stopTimer();
    this.#slides.push(slide);
    this.#move(slide);
    this.#record();
  }

  #undo() {
    this.#stopTimer();
    const last = this.#slides.pop();
    if (last) this.#move(reversed(last));
    this.#record();
  }

  #stopTimer() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  // The history is written only as playing starts and ends. A write between could undo a Back.
  #togglePlaying() {
    if (this.#timer) {
      this.#stopTimer();
      this.#ask();
    } else {
      this.#timer = setInterval(() => this.#advance() || this.#record(), STEP_MILLISECONDS);
      this.#advance();
    }
    this.#record();
  }

  /** Plays the next move, and tells whether more will follow. */
  #advance() {
    const slide = this.#advice?.path?.[0];
    if (!slide) return this.#stopTimer();
    this.#slides.push(slide);
    this.#move(slide);
    return this.#timer;
  }

  /** @param {number} cell */
  #press(cell) {
    this.#play(this.#legal.get(cell));
  }

  /**
   * @param {number} cell
   * @param {number} right
   * @param {number} down
   */
  #swipe(cell, right, down) {
    const blankGoes = stepOf(this.#legal.get(cell) ?? "");
    if (right * blankGoes.right + down * blankGoes.down < -Math.hypot(right, down) / 2) {
      this.#press(cell);
    }
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const way = ARROWS[event.key];
    if (!way || !this.#game || event.altKey || event.ctrlKey || event.metaKey) return;
    if (document.activeElement?.closest("textarea, select, [type=range], dialog")) return;
    // Once the board is scrolled away, the arrows scroll as usual.
    const { top, bottom } = element("tray").getBoundingClientRect();
    if (bottom <= 0 || top >= innerHeight) return;
    event.preventDefault();
    const line = [...this.#legal.values()].filter(
      (slide) => reversed(slide).replace(/\d+/, "") === way,
    );
    this.#play(line.at(event.shiftKey ? -1 : 0));
  }

  #draw() {
    if (!this.#game) return;
    const { puzzle } = this.#game;
    const advice = this.#advice;
    const left = provenDistance(advice);
    if (!this.#slides.length) this.#fewest = left;

    const legal = this.#legal;
    const hinted = this.#hints.checked ? (advice?.best ?? advice?.path?.slice(0, 1) ?? []) : [];
    if (this.#isDrawn) {
      this.#tray.draw(puzzle, this.#tiles, (cell) => {
        const slide = legal.get(cell);
        return { usable: Boolean(slide), slide, best: hinted.includes(slide) };
      });
    }
    this.#drawControls();
    if (!advice && this.#search?.shown === false) return;
    this.#drawReadout(...this.#verdict(), this.#nextInWords());
    this.#drawSolution(this.#game);
    this.#host.onDraw?.(left);
  }

  get #isDrawn() {
    const { rows = 0, columns = 0 } = this.#game?.puzzle ?? {};
    return Math.max(rows, columns) <= MOST_DRAWN_SIDE;
  }

  /** @returns {[number: string, verdict: string, status: string]} */
  #verdict() {
    const advice = this.#advice;
    const working = this.#search?.shown ? `${this.#search.words}…` : "";
    if (!advice && this.#failure) return ["?", "The solver failed", this.#failure];
    if (!advice)
      return working ? ["…", "Solving", working] : ["?", "Stopped", "No path was found yet"];
    if (!advice.path) return ["∞", "No solution", "This board cannot reach the goal"];
    const left = advice.path.length;
    const unit = left === 1 ? "move" : "moves";
    if (left === advice.lowerBound)
      return [String(left), `${unit} from the goal`, this.#score(left)];
    const bound = `At least ${advice.lowerBound.toLocaleString("en")} are needed`;
    return [
      left.toLocaleString("en"),
      `${unit}, not proven shortest`,
      working || this.#failure || bound,
    ];
  }

  /** @param {number} left */
  #score(left) {
    if (!this.#slides.length) return left ? "Proven: no path is shorter" : "This is the goal";
    const made = counted(this.#slides.length, "move");
    if (this.#fewest === undefined) return left ? `${made} made` : `Solved in ${made}`;
    const wasted = this.#slides.length + left - this.#fewest;
    if (left) return `${made} made; ${wasted ? `a detour of ${wasted}` : "on a shortest path"}`;
    return `Solved in ${made}, ${wasted ? `${wasted} more than needed` : "the fewest possible"}`;
  }

  #nextInWords() {
    const slide = this.#advice?.path?.[0];
    if (!slide || !this.#hints.checked) return "";
    const [[cell]] = [...this.#legal].filter(([, legal]) => legal === slide);
    const label = provenDistance(this.#advice) ? "Best next" : "Next";
    return `${label}: slide ${nameOfTile(this.#tiles[cell])} ${tileGoes(slide)}`;
  }

  /**
   * @param {string} number
   * @param {string} verdict
   * @param {string} status
   * @param {string} next
   */
  #drawReadout(number, verdict, status, next) {
    write("distance", number);
    write("verdict", verdict);
    write("status", status);
    write("next", next);
    element("distance").classList.toggle("long", number.length > 3);
    // A screen reader could not keep up with each step or each sign of progress.
    const headline = `${/\d/.test(number) ? number : ""} ${verdict}`;
    const sentences = [
      headline,
      this.#search?.shown && !provenDistance(this.#advice) ? "" : status,
      next,
    ];
    if (!this.#timer) write("spoken", sentences.filter(Boolean).join(". "));
  }

  #drawControls() {
    const advice = this.#advice;
    const isOpen =
      Boolean(this.#game) && advice?.path !== null && provenDistance(advice) === undefined;
    const search = isOpen && this.#search?.shown ? this.#search : undefined;
    element("search").hidden = !search && (!isOpen || Boolean(this.#search));
    write("search", search ? "Stop" : advice ? "Search longer" : "Try again");
    const progress = element("progress", HTMLProgressElement);
    progress.hidden = !search;
    if (search?.fraction === undefined) progress.removeAttribute("value");
    else progress.value = search.fraction;

    const tray = element("tray");
    tray.hidden = !this.#isDrawn;
    write("how", this.#isDrawn ? HOW_TO_PLAY : "This board is too large to draw.");
    tray.classList.toggle("solved", advice?.path?.length === 0);
    tray.classList.toggle("empty", !this.#game);
    write("solve", this.#timer ? "Pause" : this.#host.playLabel);
    for (const id of ["solve", "step"]) enable(element(id), this.#isDrawn && advice?.path?.length);
    for (const id of ["undo", "restart"]) enable(element(id), this.#game && this.#slides.length);
  }

  /** @param {Game} game */
  #drawSolution({ puzzle, start }) {
    const advice = this.#advice;
    if (advice?.path === null)
      return this.#solution.show("Why there is no solution", advice.reason ?? "");
    const made = this.#slides;
    const ahead = (this.#hints.checked && advice?.path) || [];
    const length = made.length + ahead.length;
    const line = { puzzle, start, made, ahead };
    if (ahead.length !== advice?.path?.length) {
      const otherwise = advice ? "Tick “Best moves” to see them." : "They are not known yet.";
      return this.#solution.show(made.length ? "Your moves" : "The moves", otherwise, line);
    }
    const title =
      length === this.#fewest ? "A shortest solution" : `A solution in ${counted(length, "move")}`;
    this.#solution.show(title, "No move is needed.", line);
  }
}
