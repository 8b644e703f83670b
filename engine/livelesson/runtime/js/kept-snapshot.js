// Keeps a snapshot in the browser, so that later visits skip Python's start and the first costs no more.

/** @typedef {{version: string, words: Uint32Array, checksum: number}} Stored */

/**
 * @param {string} version
 * @returns {Promise<Uint32Array | null>} null if there is none, or it is stale or damaged
 */
export async function loadSnapshot(version) {
  try {
    const stored = /** @type {Stored} */ (await inStore("readonly", (store) => store.get("python")));
    return stored.version === version && stored.checksum === checksum(stored.words) ? stored.words : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} version
 * @param {Uint32Array} words
 */
export async function saveSnapshot(version, words) {
  const stored = { version, words, checksum: checksum(words) };
  await inStore("readwrite", (store) => store.put(stored, "python")).catch(() => {}); // it only saves time
}

/** @param {Uint32Array} words */
function checksum(words) {
  let sum = words.length;
  for (let index = 0; index < words.length; index++) sum = Math.imul(sum, 31) + words[index] | 0;
  return sum;
}

/**
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => IDBRequest} use
 */
function inStore(mode, use) {
  return new Promise((resolve, reject) => {
    setTimeout(reject, 1000); // a browser's database can stall without an error
    const opening = indexedDB.open("livelesson-start", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("snapshots");
    opening.onerror = reject;
    opening.onsuccess = () => {
      const request = use(opening.result.transaction("snapshots", mode).objectStore("snapshots"));
      request.onsuccess = () => resolve(request.result);
      request.onerror = reject;
      opening.result.close();
    };
  });
}
