// What the page asks of the browser that Rust's bindings make long-winded, or do not offer.

/** @typedef {{ path: string, blob: File }} PlacedFile */

/**
 * The worker that `spawn` starts. gloo-worker keeps it private, but only it can stop work under way.
 * @param {() => void} spawn
 */
export function captureWorker(spawn) {
  const Native = Worker;
  /** @type {Worker | undefined} */
  let captured;
  globalThis.Worker = new Proxy(Native, { construct: (target, list) => (captured = Reflect.construct(target, list)) });
  try {
    spawn();
  } finally {
    globalThis.Worker = Native;
  }
  return captured;
}

/**
 * Adds every file at or below `entry` to `files`.
 * @param {FileSystemEntry} entry
 * @param {PlacedFile[]} files
 * @param {AbortSignal} signal
 */
async function collect(entry, files, signal) {
  signal.throwIfAborted();
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    files.push({ path: entry.fullPath.slice(1), blob: await new Promise((give, fail) => file.file(give, fail)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((give, fail) => reader.readEntries(give, fail));
    if (batch.length === 0) return;
    await Promise.all(batch.map((child) => collect(child, files, signal)));
  }
}

/**
 * The files of a dropped folder, each under the folder's name.
 * @param {FileSystemEntry} folder
 * @param {AbortSignal} signal
 */
export async function listFolder(folder, signal) {
  /** @type {PlacedFile[]} */
  const files = [];
  await collect(folder, files, signal);
  return files;
}

/**
 * The files of a picked folder, each under the folder's name.
 * @param {FileList} files
 * @returns {PlacedFile[]}
 */
export function placeFiles(files) {
  return Array.from(files, (blob) => ({ path: blob.webkitRelativePath, blob }));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
}

/**
 * Rejects where the clipboard is closed to the page.
 * @param {string} text
 */
export async function copy(text) {
  await navigator.clipboard.writeText(text);
}
