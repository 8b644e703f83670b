// The reader's Python. Parts may arrive at any time; every other message is a job, answered in order.
import { mount } from "./files.js";
import { startInterpreter } from "./interpreter.js";
import { loadSnapshot, saveSnapshot } from "./kept-snapshot.js";
import { handover, receive } from "./receive.js";
import { bookmark, startOptions, takeSnapshot } from "./snapshot.js";

const QUIET_MS = 500;
const SHARED_ARCHIVES = 2; // the core and the live room

/** @type {import("./interpreter.js").Pyodide} */
let pyodide;
/** @type {Record<string, (text?: string) => string>} */
const guest = {};
/** @type {(() => void) | undefined} */
let saveWhenQuiet;
/** @type {ReturnType<boot> | undefined} */
let booting;
/** Undoes what the lesson has done. @type {() => void} */
let rewind;

const bytes = async (/** @type {Response} */ part) => new Uint8Array(await part.arrayBuffer());

/**
 * @param {string[]} archives
 * @param {RequestCache | null} cache
 */
const receiveAll = (archives, cache) => archives.map((part) => receive(part, cache, bytes));

/**
 * The part of the start that is the same for every lesson of a site.
 * @param {any} message
 * @returns {Promise<string | null>} the version to save a snapshot under, if one should be taken
 */
async function boot({ glue, plainGlue, wasm, archives, fresh, cache }) {
  const shared = archives.slice(0, SHARED_ARCHIVES);
  const timeZone = new Date(0).getTimezoneOffset(); // Python reads it once, as it starts
  const version = [...shared.map((/** @type {string} */ url) => url.split("/").pop()), timeZone].join();
  const canStore = origin !== "null";
  const module = receive(wasm, cache, WebAssembly.compileStreaming);
  const glueSource = receive(glue, cache, (part) => part.text());
  const files = receiveAll(shared, cache);
  const stored = canStore && !fresh ? loadSnapshot(version) : null;
  try {
    (0, eval)(await glueSource);
  } catch (error) {
    if (!(error instanceof EvalError)) throw error;
    await import(new URL(plainGlue, location.href).href); // the host's policy forbids eval
  }
  const memory = await stored;
  const options = canStore ? startOptions(memory) : {};
  pyodide = await startInterpreter(Reflect.get(globalThis, "pyodideGlue"), files, module, options);
  for (const name of ["prepare", "answer", "require_undoable"]) {
    guest[name] = pyodide.pyimport(`livelesson.runtime.guest.${name}`);
  }
  if (canStore) postMessage({ compiled: await module });
  return canStore && !memory ? version : null;
}

/**
 * @param {Promise<Uint8Array>[]} archives
 * @param {string[]} imports
 */
async function add(archives, imports = []) {
  for (const archive of await Promise.all(archives)) mount(pyodide.FS, archive);
  guest.prepare(imports.join(" "));
}

/** @type {Record<string, (message: any) => unknown>} */
const jobs = {
  async start(message) {
    const files = receiveAll(message.archives.slice(SHARED_ARCHIVES), message.cache);
    const version = await (booting ??= boot(message));
    await add(files, message.imports);
    if (message.reusable) rewind = bookmark(pyodide);
    if (!version) return;
    const snapshot = takeSnapshot(pyodide);
    saveWhenQuiet = () => saveSnapshot(version, snapshot());
  },
  mount: ({ archives, cache }) => add(receiveAll(archives, cache)),
  async changeLesson({ archives, cache, imports }) {
    const files = receiveAll(archives, cache);
    guest.require_undoable();
    rewind();
    await add(files, imports);
    rewind = bookmark(pyodide);
  },
  answer: ({ request }) => guest.answer(request),
};

if (self.name) { // see theme/js/early/worker.js
  booting = boot({ ...JSON.parse(self.name), cache: "default" });
  booting.catch(() => {}); // the start job reports it
}

let turn = Promise.resolve();
let quiet = 0;
onmessage = ({ data }) => {
  if (data.part) return handover(data.part).resolve(data.bytes);
  turn = turn.then(() => jobs[data.job](data)).then(
    (result) => postMessage({ result }),
    (error) => postMessage({ error: String(error?.message ?? error) }),
  ).then(() => {
    clearTimeout(quiet);
    quiet = self.setTimeout(() => saveWhenQuiet = void saveWhenQuiet?.(), QUIET_MS);
  });
};
