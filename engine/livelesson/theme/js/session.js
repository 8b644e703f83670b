// Keeps the page equal to Python's answer for the current state.
// One request is out at a time and carries the newest state, so nothing queues during a drag.
// Actions do queue: each is carried out, in order, at the state in which the reader took it.
import { canFetch } from "../../runtime/js/download.js";
import { Python, TimedOut } from "../../runtime/js/python.js";
import { showFragments, typesetFormulas } from "./fragments.js";
import { showRendered, showValues } from "./inputs.js";
import { equal } from "./store.js";

/** @typedef {import("./store.js").State} State */

/** The build has shown that a page's first run ends, so a slow computer gets this many times the limit. */
const SLOW_COMPUTER = 6;

export class Session {
  /** @type {Python | undefined} */
  #python;
  /** @type {Python | undefined} */
  #starting;
  #inherited;
  /** @type {{name: string, value: unknown, state: State}[]} */
  #actions = [];
  /** Keys that changed since the last request went out. @type {Set<string>} */
  #changed = new Set();
  /** The last settings that Python finished with. @type {State} */
  #lastGood = {};
  /** @type {Promise<void> | null} */
  #working = null;
  #opened = false;
  #page;

  /**
   * @param {import("./page.js").Page} page
   * @param {Python} [inherited]
   */
  constructor(page, inherited) {
    this.#page = page;
    this.#inherited = inherited;
    page.store.onChange((keys) => {
      for (const key of keys) this.#changed.add(key);
      this.#wake();
    });
  }

  /** A start that fails is tried once more, with nothing from the browser's caches. */
  async start(fresh = false) {
    const { runtime, data, signal } = this.#page;
    const python = this.#starting = this.#inherited ?? new Python(runtime);
    this.#opened = false;
    this.#setStatus("loading");
    try {
      // A Python that is running gets the first request at once, to work on while the page is laid out.
      if (this.#inherited) python.changeLesson(runtime, data.imports).catch((error) => python.stop(error));
      else await python.start({ fresh, imports: data.imports, reusable: canFetch });
    } catch (error) {
      python.stop();
      if (signal.aborted) return;
      return fresh || error instanceof TimedOut ? this.#setStatus("failed", error) : void this.start(true);
    }
    this.#python = python;
    this.#wake();
  }

  /** Gives Python for the next page to use, unless it is in the middle of something. */
  close() {
    if (this.#python && !this.#working) return this.#python;
    this.#starting?.stop();
  }

  /**
   * @param {string} name
   * @param {unknown} value
   */
  act(name, value) {
    this.#page.store.refresh();
    this.#actions.push({ name, value, state: this.#page.store.state });
    this.#wake();
  }

  /** Resolves once the page shows the current state, or at once if Python is not running. */
  async settled() {
    while (this.#working) await this.#working;
  }

  #wake() {
    if (this.#python && !this.#page.signal.aborted) this.#working ??= this.#work(this.#python);
  }

  /** @param {Python} python */
  async #work(python) {
    if (this.#opened) await null; // so that several changes from one event go out together
    document.documentElement.toggleAttribute("data-busy", true);
    try {
      while (!this.#opened || this.#changed.size || this.#actions.length) await this.#update(python);
      this.#setStatus("ready");
    } catch (error) {
      // On a closed page this never settles, so that nothing which waits for it acts on the next one.
      if (this.#page.signal.aborted) await new Promise(() => {});
      this.#recover(error);
    }
    document.documentElement.toggleAttribute("data-busy", false);
    this.#working = null;
  }

  /** @param {Python} python */
  async #update(python) {
    const { store, data } = this.#page;
    const action = this.#actions.shift();
    const state = action?.state ?? store.state;
    const asked = new Set(this.#opened ? this.#changed : Object.keys(state));
    if (equal(state, store.state)) this.#changed.clear();
    const settings = action ? this.#lastGood : store.settings;
    const request = { state, action: action && { name: action.name, value: action.value } };
    const program = data.program ?? undefined;
    const asBuilt = !this.#opened && !action && equal(store.settings, {});
    const seconds = data.timeLimit * (asBuilt ? SLOW_COMPUTER : 1);
    const reply = await python.ask(this.#opened ? request : { ...request, program }, seconds, program);
    const fragments = await typesetFormulas(reply.fragments, this.#page);
    this.#page.signal.throwIfAborted();
    const first = !this.#opened;
    this.#opened = true;
    this.#inherited = undefined;
    this.#lastGood = settings;
    this.#applyPatch(reply.patch, state);
    for (const [key, value] of Object.entries(reply.patch)) {
      if (equal(value, store.get(key))) this.#changed.delete(key);
    }
    showFragments(fragments);
    showRendered((key) => asked.has(key) && !this.#changed.has(key));
    showValues(store, [...this.#changed]);
    this.#page.emit("updated", { ...reply, first });
  }

  /**
   * An action's patch gives way to whatever the reader has changed since.
   * @param {State} patch
   * @param {State} before
   */
  #applyPatch(patch, before) {
    const untouchedIn = (/** @type {State} */ state) =>
      Object.fromEntries(Object.entries(patch).filter(([key]) => equal(state[key], before[key])));
    for (const later of this.#actions) Object.assign(later.state, untouchedIn(later.state));
    this.#page.store.set(untouchedIn(this.#page.store.state));
  }

  /** Go back to the last settings that worked. If these are the ones, the reader decides when to try again. */
  #recover(/** @type {unknown} */ error) {
    const page = this.#page;
    this.#python?.stop();
    this.#python = undefined;
    if (this.#inherited) { // it never ran this lesson, so a new one may do better
      this.#inherited = undefined;
      return this.start();
    }
    this.#actions.length = 0;
    const sameSettings = equal(page.store.settings, this.#lastGood);
    if (sameSettings && !this.#opened) return this.#setStatus("failed", error);
    page.store.replaceSettings(this.#lastGood);
    page.emit(
      "notice",
      error instanceof TimedOut
        ? page.say("That took too long, so it was stopped. The page is back at its last working settings.")
        : page.say("Python stopped unexpectedly. The page is back at its last working settings."),
    );
    this.start();
  }

  /**
   * @param {"loading" | "ready" | "failed"} status
   * @param {unknown} [error]
   */
  #setStatus(status, error) {
    if (document.documentElement.dataset.python === status && status === "ready") return;
    document.documentElement.dataset.python = status;
    this.#page.emit("status", { status, cause: error instanceof Error ? error.message : "" });
  }
}
