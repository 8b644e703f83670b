// Starts Pyodide from bytes in memory. The reader's worker and the build share this.

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const STDLIB = "/lib/python3.14";
const MEMORY = "memory://pyodide/";
const NO_PACKAGES = {
  info: { abi_version: "2026_0", arch: "wasm32", platform: "emscripten_5_0_3", python: "3.14.2" },
  packages: {},
};

/**
 * Write out an archive made by archive.py.
 * @param {any} fileSystem
 * @param {Uint8Array} archive
 */
export function mount(fileSystem, archive) {
  let position = 4 + new DataView(archive.buffer, archive.byteOffset).getUint32(0, true);
  const folders = new Set();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(4, position)))) {
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) fileSystem.mkdirTree(folder);
    folders.add(folder);
    fileSystem.writeFile(path, archive.subarray(position, position += size), { canOwn: true });
  }
}

/**
 * @param {any} glue Pyodide's `loadPyodide` and `createPyodideModule`
 * @param {Promise<Uint8Array>[]} archives
 * @param {Promise<WebAssembly.Module> | string} wasm compiled, or the folder that holds it
 * @param {object} options more for `loadPyodide`
 * @returns {Promise<Pyodide>}
 */
export function startInterpreter({ loadPyodide, createPyodideModule }, archives, wasm, options = {}) {
  // Pyodide only logs a failure to get its parts, and then never settles.
  return new Promise((resolve, reject) => {
    /** @type {(error: unknown) => Promise<never>} */
    const fail = (error) => new Promise(() => reject(error));
    const { fetch } = globalThis;
    globalThis.fetch = (address, init) =>
      String(address).startsWith(MEMORY) ? Promise.resolve(new Response("")) : fetch(address, init);
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (_, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      try {
        const module = /** @type {WebAssembly.Module} */ (await wasm);
        return { module, instance: await WebAssembly.instantiate(module, imports) };
      } catch (error) {
        return fail(error);
      }
    };
    loadPyodide({
      createPyodideModule,
      indexURL: typeof wasm === "string" ? wasm : MEMORY,
      stdLibURL: `${MEMORY}no-stdlib`,
      lockFileContents: NO_PACKAGES,
      // A fixed hash seed gives sets the same order at build time and for every reader.
      env: { PYTHONPATH: STDLIB, PYTHONHASHSEED: "0", MPLBACKEND: "agg" },
      stdout: console.error,
      fsInit: async (/** @type {unknown} */ fileSystem) => {
        try {
          for (const archive of archives) mount(fileSystem, await archive);
        } catch (error) {
          await fail(error);
        }
      },
      ...options,
    }).then(resolve, reject);
  });
}
