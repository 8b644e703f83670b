// Copies of Python's memory, taken before any lesson code runs. One skips the next start; another undoes a
// lesson. This file, interpreter.js and quick_start.py are all that relies on Pyodide's private parts.
import { clearFiles } from "./files.js";

const BLOCK_WORDS = 4096;

/** @param {Uint32Array | null} snapshot if there is none, this start is made fit to give one */
export function startOptions(snapshot) {
  if (!snapshot) return { _makeSnapshot: true };
  const memory = new Uint32Array(snapshot[0]);
  for (const [place, block] of blocksOf(snapshot)) memory.set(block, place);
  return { _loadSnapshot: new Uint8Array(memory.buffer) };
}

/**
 * Copies the memory at once. The slower work is left to the function that it gives.
 * @param {any} pyodide
 */
export function takeSnapshot(pyodide) {
  const { buffer } = pyodide.makeMemorySnapshot();
  return () => condensed(new Uint32Array(buffer));
}

/**
 * Gives a way back to this moment, without the lesson's files, which throws if there is none. From now on,
 * call Python only through functions that were fetched earlier: a later handle would point to nothing.
 * @param {any} pyodide
 */
export function bookmark({ _module: python, FS }) {
  const handles = python._hiwire_num_refs();
  // Most of the memory is the unused part of the stack, or lies past the heap.
  const inUse = [[0, python._emscripten_stack_get_end()], [python.stackSave(), python._sbrk(0)]];
  const copies = inUse.map(([start, end]) => python.HEAPU8.slice(start, end));
  return () => {
    if (python._hiwire_num_refs() !== handles) throw new Error("the lesson holds JavaScript objects");
    inUse.forEach(([start], index) => python.HEAPU8.set(copies[index], start));
    clearFiles(FS);
  };
}

/**
 * Memory is mostly zeros. This gives its length, how many blocks hold something, their places, and them.
 * @param {Uint32Array} memory
 */
function condensed(memory) {
  const places = [];
  for (let place = 0; place < memory.length; place += BLOCK_WORDS) {
    const end = Math.min(place + BLOCK_WORDS, memory.length);
    let index = place;
    while (index < end && !memory[index]) index++;
    if (index < end) places.push(place);
  }
  const snapshot = new Uint32Array(2 + places.length * (1 + BLOCK_WORDS));
  snapshot.set([memory.length, places.length, ...places]);
  for (const [place, block] of blocksOf(snapshot)) block.set(memory.subarray(place, place + block.length));
  return snapshot;
}

/**
 * @param {Uint32Array} snapshot
 * @returns {Generator<[number, Uint32Array]>}
 */
function* blocksOf(snapshot) {
  const [length, count] = snapshot;
  for (let index = 0; index < count; index++) {
    const place = snapshot[2 + index], start = 2 + count + index * BLOCK_WORDS;
    yield [place, snapshot.subarray(start, start + Math.min(BLOCK_WORDS, length - place))];
  }
}
