// One Python in one worker, as the page sees it.
import { canFetch, carriedPart } from "./download.js";

/**
 * Addresses. Those of parts have no ending.
 * @typedef {object} Runtime
 * @property {string} worker
 * @property {string} workerSource the worker's code, as a part
 * @property {string} glue
 * @property {string} plainGlue the glue as a plain script
 * @property {string} wasm
 * @property {string[]} archives what every lesson needs, then what this one does
 * @property {string[]} library the parts of livelesson that this lesson does not seem to need
 * @property {string} rest
 */

/** How long a start or a download may show no sign of life. */
const PATIENCE_SECONDS = 30;

export class TimedOut extends Error {}

export class Python {
  /** Gets what Python posts as `progress` while it works. @type {(progress: any) => void} */
  onProgress = () => {};
  /** @type {Worker | undefined} */
  #worker;
  /** @type {(PromiseWithResolvers<any> & {seconds: number})[]} */
  #waiting = [];
  #timer = 0;
  /** @type {Promise<void> | undefined} */
  #carrying;
  /** @type {Error | undefined} */
  #stopped;
  /** @type {Set<string>} */
  #mounted = new Set();
  #runtime;

  /** @param {Runtime} runtime */
  constructor(runtime) {
    this.#runtime = runtime;
  }

  /**
   * @param {object} options
   * @param {boolean} [options.fresh] use nothing that the browser has kept, in case it is damaged
   * @param {string[]} [options.imports] modules that the lesson will use
   * @param {boolean} [options.reusable] whether it may go on to another lesson
   */
  async start({ fresh = false, imports = [], reusable = false } = {}) {
    const { worker, workerSource, glue, plainGlue, wasm, archives } = this.#runtime;
    const parts = [glue, wasm, ...archives];
    const early = Reflect.get(globalThis, "livelessonWorker"); // see theme/js/early/worker.js
    Reflect.deleteProperty(globalThis, "livelessonWorker");
    if (canFetch) this.#adopt(early ?? new Worker(worker, { type: "module" }));
    else {
      early?.terminate();
      this.#adopt(new Worker(await asDataUrl(await carriedPart(workerSource)), { type: "module" }));
    }
    const cache = this.#supply(parts, fresh);
    await this.#send(
      { job: "start", glue, plainGlue, wasm, archives, imports, fresh, cache, reusable },
      PATIENCE_SECONDS,
    );
  }

  /**
   * Send a request to bridge.py. Past `seconds`, Python is stopped for good.
   * @param {object} request
   * @param {number} seconds
   * @param {object} [program] sent again if Python has to start over with more of its library
   * @returns {Promise<any>}
   */
  async ask(request, seconds, program) {
    const reply = JSON.parse(await this.#send({ job: "answer", request: JSON.stringify(request) }, seconds));
    if (!reply?.needs) return reply;
    const parts = reply.needs === "rest" ? [this.#runtime.rest] : this.#runtime.library;
    if (parts.every((part) => this.#mounted.has(part))) throw new Error("a part of Python is missing");
    await this.mount(...parts);
    return this.ask({ ...request, program }, seconds);
  }

  /** @param {string[]} archives */
  async mount(...archives) {
    await this.#mount(archives.filter((url) => !this.#mounted.has(url)), { job: "mount" });
  }

  /**
   * Go on to another lesson of the same site, with no trace of the last. It fails if that is not possible.
   * @param {Runtime} runtime
   * @param {string[]} imports
   */
  async changeLesson(runtime, imports) {
    this.#runtime = runtime;
    await this.#mount(
      runtime.archives.filter((url) => !this.#mounted.has(url) || /\/files-\w+$/.test(url)),
      { job: "changeLesson", imports },
    );
  }

  /** Ends the worker, whatever it is doing. Every request, waiting or later, fails with `reason`. */
  stop(reason = new Error("Python was stopped")) {
    this.#stopped ??= reason;
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    for (const waiter of this.#waiting.splice(0)) waiter.reject(reason);
  }

  /** @param {Worker} worker */
  #adopt(worker) {
    if (this.#stopped) return worker.terminate();
    this.#worker = worker;
    worker.onerror = (event) => this.stop(new Error(event.message || "the worker could not start"));
    worker.onmessage = ({ data }) => {
      // While the page holds the module, the next worker reuses its machine code, even after a reload.
      if (data.compiled) return Object.assign(globalThis, { livelessonCompiled: data.compiled });
      if ("progress" in data) return this.onProgress(data.progress);
      const waiter = data.alive ? undefined : this.#waiting.shift();
      "error" in data ? waiter?.reject(new Error(data.error)) : waiter?.resolve(data.result);
      this.#watch();
    };
  }

  /**
   * @param {string[]} archives
   * @param {object} message
   */
  #mount(archives, message) {
    const cache = this.#supply(archives, false);
    return this.#send({ ...message, archives, cache }, PATIENCE_SECONDS);
  }

  /**
   * Hand the worker these parts, unless it can fetch them.
   * @param {string[]} parts
   * @param {boolean} fresh
   * @returns {RequestCache | null} how it should fetch them
   */
  #supply(parts, fresh) {
    for (const part of parts) this.#mounted.add(part);
    if (canFetch) return fresh ? "reload" : "default";
    const deliveries = parts.map(async (part) => {
      const bytes = await carriedPart(part);
      this.#worker?.postMessage({ part, bytes }, [bytes]);
    });
    this.#carrying = Promise.all(deliveries).then(() => {
      this.#carrying = undefined;
      this.#watch();
    }, (error) => this.stop(error));
    return null;
  }

  /**
   * @param {object} message
   * @param {number} seconds counted from when the worker takes it up
   * @returns {Promise<any>}
   */
  #send(message, seconds) {
    if (this.#stopped) return Promise.reject(this.#stopped);
    const waiter = { ...Promise.withResolvers(), seconds };
    this.#worker?.postMessage(message);
    if (this.#waiting.push(waiter) === 1) this.#watch();
    return waiter.promise;
  }

  /** Time the job in hand. A script that carries a part reports no progress, so it is not timed. */
  #watch() {
    clearTimeout(this.#timer);
    if (!this.#waiting.length || this.#carrying) return;
    const { seconds } = this.#waiting[0];
    this.#timer = self.setTimeout(
      () => this.stop(new TimedOut(`no answer in ${seconds} seconds`)),
      seconds * 1000,
    );
  }
}

/** @param {ArrayBuffer} gzipped */
async function asDataUrl(gzipped) {
  const source = new Response(new Response(gzipped).body?.pipeThrough(new DecompressionStream("gzip")));
  return `data:text/javascript;charset=utf-8,${encodeURIComponent(await source.text())}`;
}
