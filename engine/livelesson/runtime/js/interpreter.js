// Starts Pyodide from bytes in memory. The reader's worker and the build share this.
import { mount } from "./files.js";

/** @typedef {import("pyodide").PyodideAPI} Pyodide */

const STDLIB = "/lib/python3.14";
const MEMORY = "memory://pyodide/";
const NO_PACKAGES = {
  info: { abi_version: "2026_0", arch: "wasm32", platform: "emscripten_5_0_3", python: "3.14.2" },
  packages: {},
};

/**
 * Under Deno, Pyodide reads and compiles its own file. This makes it use a module that is ready.
 * @param {WebAssembly.Module} module
 */
export function useCompiled(module) {
  const { instantiate } = WebAssembly;
  const reuse = async (/** @type {BufferSource} */ bytes, /** @type {WebAssembly.Imports} */ imports) => {
    if (!imports?.env) return await instantiate(bytes, imports); // a small helper comes first
    Object.assign(WebAssembly, { instantiate });
    return { module, instance: new WebAssembly.Instance(module, imports) };
  };
  Object.assign(WebAssembly, { instantiate: reuse });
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
