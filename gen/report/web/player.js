// A game to play or step through, for the report and the solver page. Each has player.html and
// solution.html, and brings its own solver.
import { followAddress, recordMoves, recordStart } from "./address.js";
import { element, onPress, preference } from "./dom.js";
import { after, legalSlides, reversed, stepOf } from "./moves.js";
import { ARROWS, Tray } from "./tray.js";
import { View, provenDistance } from "./view.js";

/**
 * @import { Played } from "./address.js"
 * @import { Puzzle, Slide, Tiles } from "./moves.js"
 * @import { Advice, Search } from "./view.js"
 *
 * @typedef {object} Question
 * @property {Tiles} tiles
 * @property {Advice | undefined} known
 * @property {number} effort how many times the visitor has asked for a longer search
 * @property {AbortSignal} signal
 * @property {(words: string, fraction?: number) => void} onProgress
 * @property {(lowerBound: number) => void} onBound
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

const STEP_MILLISECONDS = 310; // Safari lets the address change 100 times in 30 s
const MOST_REMEMBERED_BOARDS = 500; // each has a whole path
// An answer that comes sooner than this gets no sign of waiting, which would only flicker.
const PATIENCE_MILLISECONDS = 200;
const OWNS_ARROWS = "textarea, select, input:not([type=checkbox]), dialog, .scroller, .moves";

export class Player {
  #host;
  #tray = new Tray(element("tray"), this.#press.bind(this), this.#swipe.bind(this));
  #view;

  /** @type {Game | undefined} */
  #game;
  /** @type {Slide[]} */
  #slides = [];
  /** @type {Tiles} */
  #tiles = [];
  /** @type {number | undefined} */
  #fewest;
  /** @type {Map<string, Advice>} of any game, so that to ask again loses nothing */
  #known = new Map();

  /** @type {Search & {control: AbortController} | undefined} */
  #search;
  #effort = 0;
  #failure = "";
  #timer = 0;

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.#view = new View(this.#tray, host.playLabel);
    onPress(element("solve"), () => this.#togglePlaying());
    onPress(element("step"), () => this.#play(this.#advice?.path?.[0]));
    onPress(element("undo"), () => this.#undo());
    onPress(element("restart"), () => this.#game && this.begin(this.#game));
    onPress(element("search"), () => this.#toggleSearch());
    const hints = element("hints", HTMLInputElement);
    hints.checked = preference("hints") !== "false";
    hints.addEventListener("change", () => {
      preference("hints", String(hints.checked));
      this.#draw();
    });
    addEventListener("keydown", (event) => this.#pressKey(event));
  }

  /** Opens the game at the page's address, now and after each Back or Forward. */
  followAddress() {
    followAddress((start, played) => {
      this.leave();
      this.#host.open(start, played);
    });
  }

  /**
   * Starts a game, with a new entry in the history.
   * @param {Game} game
   */
  begin(game) {
    recordStart(game.addressOf(game.start));
    this.resume(game);
  }

  /**
   * Shows the game that the present entry of the history holds.
   * @param {Game} game
   * @param {Played} [played]
   */
  resume(game, played) {
    this.leave();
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
  leave() {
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
    this.leave();
    this.#view.clear(puzzle, verdict, status);
    this.#host.onDraw?.(undefined);
  }

  /** Brings the board and its distance into view, and gives it the arrow keys. */
  focus() {
    element("tray").focus({ preventScroll: true });
    const card = element("play");
    card.scrollIntoView({ block: card.offsetHeight < innerHeight - 24 ? "nearest" : "start" });
  }

  /** Stops playing by itself. */
  pause() {
    if (this.#timer) this.#togglePlaying();
  }

  stopSearch() {
    this.#abandonSearch();
    this.#draw();
  }

  /**
   * Takes up the search again, with what has been found meanwhile about the start.
   * @param {Advice} [advice]
   */
  resumeSearch(advice) {
    if (this.#game && advice) this.#learn(advice, this.#game.start);
    this.#ask();
  }

  /** The board as it stands. */
  get tiles() {
    return this.#game && this.#tiles;
  }

  get #advice() {
    return this.#game && this.#known.get(this.#keyOf(this.#tiles));
  }

  get #legal() {
    return this.#game ? legalSlides(this.#game.puzzle, this.#tiles) : new Map();
  }

  /** @param {Tiles} tiles */
  #keyOf(tiles) {
    return JSON.stringify([this.#game?.puzzle, tiles]);
  }

  /** @param {Advice} advice */
  #learn(advice, tiles = this.#tiles) {
    const key = this.#keyOf(tiles);
    const old = this.#known.get(key);
    const keepsPath = old?.path && advice.path && old.path.length <= advice.path.length;
    this.#known.set(key, {
      ...old,
      ...advice,
      path: keepsPath ? old.path : advice.path,
      lowerBound: Math.max(advice.lowerBound, old?.lowerBound ?? 0),
    });
    if (this.#known.size <= MOST_REMEMBERED_BOARDS) return;
    const [oldest, next] = this.#known.keys();
    this.#known.delete(oldest === this.#keyOf(this.#game?.start ?? []) ? next : oldest);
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
        onBound: (lowerBound) => {
          const path = search === this.#search && this.#advice?.path;
          if (path) this.#learn({ path, lowerBound });
        },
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

  #togglePlaying() {
    if (this.#timer) {
      this.#stopTimer();
      this.#ask();
    } else {
      this.#timer = setInterval(() => this.#advance(), STEP_MILLISECONDS);
      this.#advance();
    }
  }

  #advance() {
    const slide = this.#advice?.path?.[0];
    if (!slide) return this.#stopTimer();
    this.#slides.push(slide);
    this.#move(slide);
    this.#record();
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
    if (document.activeElement?.closest(OWNS_ARROWS)) return;
    // Unless nearly all of the board is in view, the arrows scroll as usual.
    const { top, bottom, height } = element("tray").getBoundingClientRect();
    const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
    if (seen <= 0.75 * Math.min(height, innerHeight)) return;
    event.preventDefault();
    const line = [...this.#legal.values()].filter(
      (slide) => reversed(slide).replace(/\d+/, "") === way,
    );
    this.#play(line.at(event.shiftKey ? -1 : 0));
  }

  #draw() {
    if (!this.#game) return;
    const left = provenDistance(this.#advice);
    if (!this.#slides.length) this.#fewest = left;
    this.#view.draw({
      puzzle: this.#game.puzzle,
      start: this.#game.start,
      slides: this.#slides,
      tiles: this.#tiles,
      fewest: this.#fewest,
      advice: this.#advice,
      search: this.#search,
      failure: this.#failure,
      isPlaying: Boolean(this.#timer),
    });
    this.#host.onDraw?.(left);
  }
}
