// Copies of Python's memory, taken before any lesson code runs. One skips the next start; another undoes a
// lesson. This file and quick_start.py are all that relies on Pyodide's private parts.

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
 * Gives a way back to this moment, which says whether it worked. Files stay as they are. Until then, call
 * Python only through functions that were fetched earlier: any later handle would point to nothing.
 * @param {any} pyodide
 */
export function bookmark({ _module: python }) {
  const saved = condensed(python.HEAPU32), handles = python._hiwire_num_refs();
  return () => {
    if (python._hiwire_num_refs() !== handles) return false; // the code holds JavaScript objects
    let end = 0;
    for (const [place, block] of blocksOf(saved)) {
      python.HEAPU32.fill(0, end, place).set(block, place);
      end = place + block.length;
    }
    python.HEAPU32.fill(0, end, saved[0]);
    return true;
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
