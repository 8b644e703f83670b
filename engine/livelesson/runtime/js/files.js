// Pyodide's files, which lie outside Python's memory.

const NOT_A_LESSONS = [".", "..", "dev", "lib", "proc", "usr"];
const STANDARD_STREAMS = 3;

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
 * Close and remove all that a lesson brought or made.
 * @param {any} fileSystem
 */
export function clearFiles(fileSystem) {
  for (const stream of fileSystem.streams.slice(STANDARD_STREAMS)) if (stream) fileSystem.close(stream);
  for (const name of fileSystem.readdir("/")) {
    if (!NOT_A_LESSONS.includes(name)) remove(fileSystem, `/${name}`);
  }
  for (const folder of ["/tmp", "/home/pyodide"]) fileSystem.mkdirTree(folder);
}

/**
 * @param {any} fileSystem
 * @param {string} path
 */
export function remove(fileSystem, path) {
  if (!fileSystem.isDir(fileSystem.lstat(path).mode)) return fileSystem.unlink(path);
  fileSystem.chdir("/");
  for (const name of fileSystem.readdir(path)) {
    if (name !== "." && name !== "..") remove(fileSystem, `${path}/${name}`);
  }
  fileSystem.rmdir(path);
}
