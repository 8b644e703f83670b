// Deno's side of the build: reads jobs from deno_process.py on standard input, and replies in JSON lines.
import { mount, remove } from "./files.js";
import { startInterpreter, useCompiled } from "./interpreter.js";
import { bookmark, startOptions, takeSnapshot } from "./snapshot.js";

const [folder] = Deno.args;
const glue = folder && await loadAhead();
/** @type {import("./interpreter.js").Pyodide} */
let pyodide;
/** @type {Uint32Array | null} */
let snapshot = null;
/** @type {Record<string, (argument?: unknown) => unknown>} */
const rehearsal = {};
/** @type {() => void} */
let rewind;

/** @type {Record<string, (header: any, body: Uint8Array) => unknown>} */
const jobs = {
  useSnapshot: (_, body) => void (snapshot = new Uint32Array(body.buffer)),
  async start(_, core) {
    const options = startOptions(snapshot);
    pyodide = await startInterpreter(glue, [Promise.resolve(core)], folder, options);
    pyodide.setStdin({ error: true });
    snapshot = null;
  },
  mount(_, archive) {
    mount(pyodide.FS, archive);
    // `importlib.invalidate_caches` would do, but it imports much of the standard library.
    pyodide.pyimport("sys").path_importer_cache.clear();
  },
  /** Call one function of a Python script. */
  script({ source, name, request }) {
    const globals = pyodide.toPy({});
    pyodide.runPython(source, { globals });
    return globals.get(name)(request);
  },
  takeSnapshot: () => new Uint8Array(takeSnapshot(pyodide)().buffer).toBase64(),

  /** Only the next three jobs may follow this. */
  readyForLessons() {
    for (const name of ["report_to", "forget_own_modules", "rehearse"]) {
      rehearsal[name] = pyodide.pyimport(`livelesson.runtime.rehearsal.${name}`);
    }
    rehearsal.require_undoable = pyodide.pyimport("livelesson.runtime.guest.require_undoable");
    rehearsal.report_to((/** @type {string} */ progress) => send({ progress }));
    rewind = bookmark(pyodide);
  },
  rehearse({ request }, files) {
    mount(pyodide.FS, files);
    return rehearsal.rehearse(request);
  },
  rewind() {
    rehearsal.require_undoable();
    rewind();
  },
  forgetOwnFiles({ content }) {
    rehearsal.forget_own_modules();
    remove(pyodide.FS, content);
  },

  async typeset({ tex, display }) {
    const { typeset } = await import("./typeset.js");
    return typeset(tex, display);
  },
};

/** What Pyodide's start needs, done while the build is still reading the files for it. */
async function loadAhead() {
  useCompiled(new WebAssembly.Module(Deno.readFileSync(`${folder}/pyodide.asm.wasm`)));
  await import("./glue.js");
  return Reflect.get(globalThis, "pyodideGlue");
}

/** @param {unknown} message */
function send(message) {
  let line = new TextEncoder().encode(`${JSON.stringify(message)}\n`);
  while (line.length) line = line.subarray(Deno.stdout.writeSync(line));
}

/** @param {number} size */
function receive(size) {
  const bytes = new Uint8Array(size);
  for (let filled = 0; filled < size;) filled += Deno.stdin.readSync(bytes.subarray(filled)) ?? Deno.exit();
  return bytes;
}

console.log = console.error; // standard output carries replies only
while (true) {
  const [headerSize, bodySize] = new Uint32Array(receive(8).buffer);
  const header = JSON.parse(new TextDecoder().decode(receive(headerSize)));
  send({ result: await jobs[header.job](header, receive(bodySize)) });
}
